/**
 * The engine's chores. {@code FlushTimer} starts the regular flushes, the {@code Housekeeper} what cannot wait for them, and
 * the {@code Sweeper} keeps Redis to the working set.
 */
@NullMarked
package dev.likes.service.engine.cached.upkeep;

import org.jspecify.annotations.NullMarked;
