package dev.likes.service.store;

import java.time.Duration;
import java.util.List;

/** Messages that were committed with their counts and wait for the broker. */
public interface Outbox {

    /** A message as it will be published; {@code createdAt} is in epoch milliseconds. */
    record Message(String messageId, String routingKey, String body, long createdAt) {}

    /** How many messages wait, and when the oldest was created, or 0. */
    record Depth(long messages, long oldestCreatedAt) {}

    /** A waiting message, and the store's own key for it. */
    record Waiting(String key, Message message) {}

    /** The first messages that remain. There is no cursor, as messages of different partitions commit out of order. */
    List<Waiting> oldest(int limit);

    void remove(List<Waiting> confirmed);

    boolean isEmpty();

    Depth depth();

    /** Takes or renews the right to relay, for a time by the store's clock, unless another owner has it. */
    boolean lease(String owner, Duration time);

    void release(String owner);
}
