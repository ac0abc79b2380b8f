package dev.likes.testkit;

import java.util.List;
import java.util.Map;

/** A Redis deployment: one server, a cluster, or a master watched by sentinels. */
public interface Redis extends AutoCloseable {

    /** For a service that runs without Redis. Its port is one on which nothing listens, in place of the default, which may be somebody's. */
    Redis NONE = new Redis() {
        @Override
        public Map<String, String> settings() {
            return Map.of(
                    "likes.redis.enabled",
                    "false",
                    "spring.data.redis.host",
                    Ports.HOST,
                    "spring.data.redis.port",
                    Integer.toString(Deployment.UNUSED_PORT));
        }

        @Override
        public List<RedisServer> masters() {
            return List.of();
        }

        @Override
        public void close() {}
    };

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
