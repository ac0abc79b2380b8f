package dev.likes.service.delivery;

import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.Outbox;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The routing keys whose messages wait for a queue to be bound. They stay in their place in the outbox, and the relay passes
 * over them between two tries, so they keep their order and delay no other type.
 */
final class UnboundKeys {

    /** For each routing key. Older messages are dropped. */
    static final int MOST_MESSAGES = 10_000;

    private static final int MESSAGES_PER_STEP = 200;
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(3);

    private final String destination;
    private final Outbox outbox;
    private final Counter dropped;
    private final Map<String, Deadline> nextTries = new TreeMap<>();

    UnboundKeys(String destination, Outbox outbox, Counter dropped) {
        this.destination = destination;
        this.outbox = outbox;
        this.dropped = dropped;
    }

    /** Those that are not to be tried now. */
    Set<String> waiting() {
        nextTries.values().removeIf(Deadline::passed);
        return new TreeSet<>(nextTries.keySet());
    }

    void add(String routingKey) {
        for (var surplus = outbox.surplus(destination, routingKey, MOST_MESSAGES, MESSAGES_PER_STEP);
                !surplus.isEmpty();
                surplus = outbox.surplus(destination, routingKey, MOST_MESSAGES, MESSAGES_PER_STEP)) {
            outbox.remove(surplus);
            dropped.increment(surplus.size());
        }
        nextTries.put(routingKey, Deadline.in(BETWEEN_TRIES));
    }

    /** Why messages wait, for the status; null if none does. */
    @Nullable
    String explanation() {
        return nextTries.isEmpty()
                ? null
                : "No queue is bound for " + nextTries.keySet().iterator().next()
                        + ", so its per-change entries wait in the outbox; start its consumer";
    }
}
