package dev.likes.service.runtime.settings;

import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings under {@code likes.rabbitmq}. The connection's are Spring Boot's, under {@code spring.rabbitmq}. */
public record RabbitSettings(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("like.record.topic") String exchange) {

    /** The broker's name among the destinations. */
    public static final String NAME = "rabbitmq";

    public RabbitSettings {
        Checks.require(
                exchange.matches("(?!amq\\.)[\\w.:-]{1,255}"),
                "rabbitmq.exchange",
                "must be 1 to 255 letters, digits and _.:-, and not begin with amq.");
    }
}
