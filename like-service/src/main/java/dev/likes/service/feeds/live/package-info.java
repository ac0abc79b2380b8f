/**
 * Live counts as server-sent events. For each type, a {@code Watch} reads the counts that moved, and hands them to the
 * streams. No stream has a thread or a queue.
 */
@NullMarked
package dev.likes.service.feeds.live;

import org.jspecify.annotations.NullMarked;
