/**
 * Likes in and out, as CSV. An import reads the whole file into a {@code Spool} on disk before it changes anything, so a
 * file that is refused changes nothing, and each item is loaded into Redis once however the rows are ordered.
 */
@NullMarked
package dev.likes.service.transfer;

import org.jspecify.annotations.NullMarked;
