/** Who is calling, and what and how much they may do. A route gets a {@code Caller}, and asks it for what it needs. */
@NullMarked
package dev.likes.service.http.access;

import org.jspecify.annotations.NullMarked;
