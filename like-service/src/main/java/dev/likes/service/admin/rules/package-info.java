/** A site's rules: setting an item's owner and state, blocking a user, and the likes that an owner has received. */
@NullMarked
package dev.likes.service.admin.rules;

import org.jspecify.annotations.NullMarked;
