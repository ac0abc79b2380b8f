/**
 * What a business service needs of like-service: inject {@link dev.likes.api.LikeClient} to ask and to like, and mark one
 * method {@link dev.likes.api.OnLikeCounts} to keep a {@code like_count} column. It works alike on Spring Boot 2.7, 3.5
 * and 4.2, and so uses only what Feign has had since 11.8, and its own Jackson 2 mapper, not the application's. Spring
 * Cloud is optional, and takes part only for an {@code lb://} URL.
 */
@NullMarked
package dev.likes.api;

import org.jspecify.annotations.NullMarked;
