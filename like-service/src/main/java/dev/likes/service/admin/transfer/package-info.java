/**
 * Likes in and out, as CSV. An import reads the whole file into a {@code Spool} on disk first, so a file that is refused
 * changes nothing. A catch-up imports the {@code Difference} between two dumps.
 */
@NullMarked
package dev.likes.service.admin.transfer;

import org.jspecify.annotations.NullMarked;
