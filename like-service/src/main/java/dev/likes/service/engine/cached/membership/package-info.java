/**
 * Keeps all instances of one store on one Redis and one key prefix. Each writes a rising beat to Redis and to the store's
 * roster, and {@code Admission} lets one in only if it sees the others' beats in its own Redis.
 */
@NullMarked
package dev.likes.service.engine.cached.membership;

import org.jspecify.annotations.NullMarked;
