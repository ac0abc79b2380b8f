/** Compares counts, trends and Redis with the records, and mends them. */
@NullMarked
package dev.likes.service.admin.verify;

import org.jspecify.annotations.NullMarked;
