package dev.likes.service.publish;

import dev.likes.service.failure.Outage;
import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Somewhere that count events go. Only its {@link Relay} calls it. */
interface Destination {

    /**
     * How far a delivery got.
     *
     * @param confirmed how many of the first messages have arrived
     * @param failure why the next one has not; null if it has only not been tried
     */
    record Delivery(int confirmed, @Nullable Outage failure) {}

    String name();

    /** Longer than one call of {@link #deliver} takes. */
    Duration lease();

    /** The pause after a failure starts at a second, and doubles up to this. */
    Duration longestPause();

    /** Gets ready for messages, though none may be waiting. */
    default void prepare() {}

    /** Sends the messages in order. */
    Delivery deliver(List<Outbox.Message> messages);
}
