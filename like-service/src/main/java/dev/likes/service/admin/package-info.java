/** Operations on many likes at once: flush, republish, verify and repair, erasing a user and purging an item. */
@NullMarked
package dev.likes.service.admin;

import org.jspecify.annotations.NullMarked;
