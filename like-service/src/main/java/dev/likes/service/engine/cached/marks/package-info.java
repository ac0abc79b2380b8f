/** Blocked users and revoked tokens, which every instance holds in its own memory. */
@NullMarked
package dev.likes.service.engine.cached.marks;

import org.jspecify.annotations.NullMarked;
