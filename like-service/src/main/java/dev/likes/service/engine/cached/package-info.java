/**
 * The engine with Redis. {@code Writes} and {@code Reads} ask Redis, and the {@code Loader} reads what that lacks from the
 * store.
 */
@NullMarked
package dev.likes.service.engine.cached;

import org.jspecify.annotations.NullMarked;
