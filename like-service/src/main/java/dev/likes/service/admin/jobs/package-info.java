/** Erasing a user, purging an item, and merging either. Each is a {@code Job}: a row in the store until it is done. */
@NullMarked
package dev.likes.service.admin.jobs;

import org.jspecify.annotations.NullMarked;
