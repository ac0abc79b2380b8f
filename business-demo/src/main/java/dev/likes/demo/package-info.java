/**
 * A small site with articles and comments. It uses like-service as any business service would: {@code LikeColumns} keeps
 * its own {@code like_count} columns from the events, and {@code ArticleController} asks once per page who likes what.
 */
@NullMarked
package dev.likes.demo;

import org.jspecify.annotations.NullMarked;
