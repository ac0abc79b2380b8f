/**
 * The only owner of Redis keys and Lua. {@code Keys} maps the keys, and the scripts are in {@code resources/lua}. Each call
 * tries once and blocks; the engine decides what follows.
 */
@NullMarked
package dev.likes.service.redis;

import org.jspecify.annotations.NullMarked;
