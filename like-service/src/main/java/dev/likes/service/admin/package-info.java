/** Operations on many likes at once: erasing a user, purging an item, merging either, and republishing. */
@NullMarked
package dev.likes.service.admin;

import org.jspecify.annotations.NullMarked;
