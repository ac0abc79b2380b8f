/** The interface that takes likes and statuses, and gives futures. */
@NullMarked
package dev.likes.service.engine;

import org.jspecify.annotations.NullMarked;
