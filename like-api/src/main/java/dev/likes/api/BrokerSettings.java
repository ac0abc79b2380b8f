package dev.likes.api;

import java.util.List;
import java.util.Map;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The plain part of {@code spring.rabbitmq}, for an application without Spring Boot's RabbitMQ support. */
record BrokerSettings(
        @DefaultValue("localhost") String host,
        @DefaultValue("5672") int port,
        @DefaultValue List<String> addresses,
        @DefaultValue("guest") String username,
        @DefaultValue("guest") String password,
        @DefaultValue("/") String virtualHost,
        @DefaultValue Map<String, String> ssl) {

    CachingConnectionFactory connect() {
        if (!(ssl.isEmpty() || "false".equals(ssl.get("enabled")))
                || addresses.stream().anyMatch(address -> address.contains("/"))) {
            throw new IllegalStateException(
                    "For spring.rabbitmq.ssl, or URIs in spring.rabbitmq.addresses, add spring-boot-starter-rabbitmq");
        }
        var connections = new CachingConnectionFactory(host, port);
        if (!addresses.isEmpty()) {
            connections.setAddresses(String.join(",", addresses));
        }
        connections.setUsername(username);
        connections.setPassword(password);
        connections.setVirtualHost(virtualHost);
        connections.setConnectionTimeout(5000);
        return connections;
    }
}
