/** What services and operators do to many likes at once. Imports and merges share {@code DatedChanges}. */
@NullMarked
package dev.likes.service.admin;

import org.jspecify.annotations.NullMarked;
