/** Everything under {@code likes.*}. A wrong or unknown setting stops start-up with a message that names it. */
@NullMarked
package dev.likes.service.runtime.settings;

import org.jspecify.annotations.NullMarked;
