package dev.likes.service.delivery;

import dev.likes.service.model.failure.Outage;
import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Somewhere that count events go. Only its {@link Relay} calls it. */
interface Destination {

    /**
     * How far a delivery got.
     *
     * @param confirmed how many of the first messages have arrived
     * @param failure why the next one has not; null if it has only not been tried
     * @param unbound routing keys that nobody listens to yet; their messages among the confirmed have to be sent again
     * @param notBefore how long the destination has asked to be left alone, or {@link #GONE}
     */
    record Delivery(int confirmed, @Nullable Outage failure, Set<String> unbound, Duration notBefore) {

        static final Duration GONE = Duration.ofDays(36_500);

        Delivery(int confirmed, @Nullable Outage failure) {
            this(confirmed, failure, Set.of(), Duration.ZERO);
        }
    }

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
