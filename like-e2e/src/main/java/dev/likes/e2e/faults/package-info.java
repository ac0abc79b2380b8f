/**
 * The fault run. {@code Client}s write and remember every reply, {@code Saboteur} breaks the {@code Stage}, and
 * {@code Audit} compares what was acknowledged with the API, the store, the streams that
 * {@code Watchers} keep open, and the columns of the broker's consumer and the webhook's receiver.
 */
@NullMarked
package dev.likes.e2e.faults;

import org.jspecify.annotations.NullMarked;
