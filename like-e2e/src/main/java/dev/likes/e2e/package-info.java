/** The commands behind {@code scripts/}, which run the packaged applications as real processes. */
@NullMarked
package dev.likes.e2e;

import org.jspecify.annotations.NullMarked;
