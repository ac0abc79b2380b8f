/**
 * Where work waits. A request joins one of the {@code Lanes} and gets a future with a {@code Deadline}; only the few threads
 * of the {@code Pools} block.
 */
@NullMarked
package dev.likes.service.runtime.threads;

import org.jspecify.annotations.NullMarked;
