/**
 * What a business service needs of like-service: inject {@link dev.likes.api.LikeClient} to ask and to like, and mark one
 * method {@link dev.likes.api.OnLikeCounts} to keep a {@code like_count} column. It works alike on Spring Boot 3.5 and
 * 4.2, and so uses plain Feign and its own Jackson 2 mapper, not the application's.
 */
@NullMarked
package dev.likes.api;

import org.jspecify.annotations.NullMarked;
