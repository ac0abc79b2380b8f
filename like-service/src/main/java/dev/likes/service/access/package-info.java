/**
 * Who is calling and what they may do. A controller method takes a {@code Caller}, which is made from the request's
 * credentials, and asks it for what the route needs.
 */
@NullMarked
package dev.likes.service.access;

import org.jspecify.annotations.NullMarked;
