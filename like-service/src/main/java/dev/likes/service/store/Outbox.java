package dev.likes.service.store;

import dev.likes.service.runtime.settings.RabbitSettings;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Messages that were committed with their counts, and wait for their destination. */
public interface Outbox {

    /** The broker's name as a destination. */
    String BROKER = RabbitSettings.NAME;

    /** A message as it will be sent; {@code createdAt} is in epoch milliseconds. */
    record Message(String destination, String messageId, String routingKey, String body, long createdAt) {}

    /** How many messages wait, and when the oldest was created, or 0. */
    record Depth(long messages, long oldestCreatedAt) {}

    /** A waiting message, and the store's own key for it. */
    record Waiting(String key, Message message) {
        /** As it is stored. */
        public Waiting(
                String key, String destination, String messageId, String routingKey, String body, long createdAt) {
            this(key, new Message(destination, messageId, routingKey, body, createdAt));
        }
    }

    /** The first messages that remain. There is no cursor, as messages of different partitions commit out of order. */
    default List<Waiting> oldest(String destination, int limit) {
        return oldest(destination, Set.of(), limit);
    }

    /** The same, without the messages that have one of these routing keys. */
    List<Waiting> oldest(String destination, Set<String> exceptKeys, int limit);

    /** Some of a routing key's messages that come before its newest {@code kept}. */
    List<Waiting> surplus(String destination, String routingKey, int kept, int limit);

    /** Rewrites each body that has this text, in any destination. It reads through the whole outbox. */
    void edit(String text, UnaryOperator<String> edit);

    /** One or more, all of one destination. */
    void remove(List<Waiting> confirmed);

    Depth depth(String destination);
}
