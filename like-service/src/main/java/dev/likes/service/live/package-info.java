/**
 * Live counts as server-sent events. For each type, a {@link dev.likes.service.live.Watch} polls the journal, reads the counts
 * that moved, and hands them to the streams. No stream has a thread or a queue.
 */
@NullMarked
package dev.likes.service.live;

import org.jspecify.annotations.NullMarked;
