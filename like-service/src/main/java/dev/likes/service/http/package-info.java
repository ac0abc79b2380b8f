/** The only part that knows the HTTP server. Every request comes in through the {@code FrontHandler}. */
@NullMarked
package dev.likes.service.http;

import org.jspecify.annotations.NullMarked;
