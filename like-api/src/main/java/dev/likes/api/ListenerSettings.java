package dev.likes.api;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code likes.listener}.
 *
 * @param queueType null for the virtual host's default
 * @param exchange the service's {@code likes.rabbitmq.exchange}
 */
record ListenerSettings(
        @Nullable QueueType queueType,
        boolean replayParked,
        @DefaultValue("like.record.topic") String exchange) {

    ListenerSettings {
        if (exchange.isBlank()) {
            throw new IllegalArgumentException(
                    "likes.listener.exchange must be like-service's likes.rabbitmq.exchange, and cannot be empty");
        }
    }

    enum QueueType {
        CLASSIC,
        QUORUM
    }
}
