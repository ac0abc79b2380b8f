/** From the outbox to RabbitMQ: the event format, and the relay that publishes with confirms. The only user of AMQP. */
@NullMarked
package dev.likes.service.publish;

import org.jspecify.annotations.NullMarked;
