package dev.likes.testkit;

import java.util.List;
import java.util.Map;

/** A Redis deployment: one server, a cluster, or a master watched by sentinels. */
public interface Redis extends AutoCloseable {

    /** Spring's settings for it. */
    Map<String, String> settings();

    List<RedisServer> masters();

    @Override
    void close();

    /** Waits until it could fail over. */
    default void awaitHealthy() {}

    default void empty() {
        masters().forEach(master -> master.call(redis -> redis.flushall()));
    }

    default List<String> keys(String pattern) {
        return masters().stream()
                .flatMap(master -> master.call(redis -> redis.keys(pattern)).stream())
                .toList();
    }

    /** The master that has this key. */
    default RedisServer holderOf(String key) {
        return masters().stream()
                .filter(master -> !master.call(redis -> redis.keys(key)).isEmpty())
                .findFirst()
                .orElseThrow();
    }
}
