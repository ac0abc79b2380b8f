package dev.likes.service.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import dev.likes.service.model.BizType;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.Outbox;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.AmqpAuthenticationException;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageBuilder;
import org.springframework.amqp.core.MessageDeliveryMode;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** RabbitMQ as a destination. It publishes messages in order, on one channel, and reports how many the broker confirmed. */
@Component
@ConditionalOnBooleanProperty(name = "likes.rabbitmq.enabled", matchIfMissing = true)
final class Broker implements Destination {

    private static final Duration CONFIRM_TIMEOUT = Duration.ofSeconds(5);
    private static final Logger log = LoggerFactory.getLogger(Broker.class);

    private final RabbitTemplate rabbit;
    private final Counter unroutable;
    private final String exchange;
    private final boolean inUse;
    private boolean declared;

    Broker(CachingConnectionFactory connections, LikeSettings settings, MeterRegistry meters) {
        this.exchange = settings.rabbitmq().exchange();
        this.inUse = settings.types().values().stream().anyMatch(type -> type.events() != BizType.Events.NONE);
        // Set here rather than in the configuration: without them, messages would be lost silently.
        connections.setPublisherConfirmType(CachingConnectionFactory.ConfirmType.CORRELATED);
        connections.setPublisherReturns(true);
        connections.setCloseTimeout(2000);
        this.rabbit = new RabbitTemplate(connections);
        this.rabbit.setMandatory(true);
        this.rabbit.setReturnsCallback(returned -> {});
        this.unroutable = meters.counter(Relays.UNROUTABLE);
    }

    @Override
    public String name() {
        return Outbox.BROKER;
    }

    @Override
    public Duration lease() {
        return CONFIRM_TIMEOUT.multipliedBy(2);
    }

    @Override
    public Duration longestPause() {
        return Duration.ofSeconds(1);
    }

    /** So that consumers can bind to the exchange before the first count. */
    @Override
    public void prepare() {
        if (!declared) {
            probe();
            declared = inUse;
        }
    }

    @Override
    public Delivery deliver(List<Outbox.Message> messages) {
        try {
            if (!declared) {
                declareExchange();
            }
            Set<String> unbound = new HashSet<>();
            int confirmed = publish(messages, unbound);
            declared = confirmed == messages.size();
            return new Delivery(
                    confirmed,
                    declared
                            ? null
                            : new Outage(
                                    "RabbitMQ did not confirm a message for "
                                            + messages.get(confirmed).routingKey()
                                            + "; it may be blocked by a memory or disk alarm, or a full queue rejects it",
                                    null),
                    unbound,
                    Duration.ZERO);
        } catch (Outage failure) {
            declared = false;
            return new Delivery(0, failure);
        }
    }

    /** Throws if the broker is needed and does not take a request. It may block for as long as the broker hangs. */
    void probe() {
        if (inUse) {
            declareExchange();
        }
    }

    private void declareExchange() {
        explained(() -> rabbit.execute(channel -> channel.exchangeDeclare(exchange, "topic", true)));
    }

    /** The length of the confirmed prefix. A message after a gap is sent again, which keeps the last count last. */
    private int publish(List<Outbox.Message> messages, Set<String> unbound) {
        return explained(() -> rabbit.invoke(channel -> {
            List<CorrelationData> sent = new ArrayList<>();
            for (Outbox.Message message : messages) {
                var correlation = new CorrelationData();
                channel.send(exchange, message.routingKey(), amqp(message), correlation);
                sent.add(correlation);
            }
            return confirmed(messages, sent, unbound);
        }));
    }

    private static <T> T explained(Supplier<@Nullable T> call) {
        try {
            return requireNonNull(call.get());
        } catch (AmqpAuthenticationException refused) {
            throw new Outage(
                    "RabbitMQ refuses the sign-in; check spring.rabbitmq.username and spring.rabbitmq.password",
                    refused);
        } catch (AmqpException failure) {
            if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof ShutdownSignalException closed) {
                if (closed.getReason() instanceof AMQP.Channel.Close close) {
                    throw new Outage("RabbitMQ refuses: " + close.getReplyText(), failure);
                }
                if (closed.getReason() instanceof AMQP.Connection.Close close
                        && close.getReplyCode() == AMQP.NOT_ALLOWED) {
                    throw new Outage("RabbitMQ refuses: " + close.getReplyText(), failure);
                }
            }
            throw new Outage(Relays.BROKER_SILENT, failure);
        }
    }

    /** Counts that no queue wants are dropped, as a republish brings them back. Single changes wait, by their routing keys. */
    private int confirmed(List<Outbox.Message> messages, List<CorrelationData> sent, Set<String> unbound) {
        Deadline deadline = Deadline.in(CONFIRM_TIMEOUT);
        int confirmed = 0;
        Set<String> dropped = new TreeSet<>();
        for (CorrelationData message : sent) {
            CorrelationData.Confirm confirm = deadline.poll(message.getFuture());
            if (confirm == null || !confirm.ack()) {
                break;
            }
            Outbox.Message stored = messages.get(confirmed++);
            // The broker confirms an unroutable message too, after returning it.
            if (message.getReturned() != null && MessageBodies.hasChanges(stored.body())) {
                unbound.add(stored.routingKey());
            } else if (message.getReturned() != null && !unbound.contains(stored.routingKey())) {
                unroutable.increment();
                dropped.add(stored.routingKey());
            }
        }
        if (!dropped.isEmpty()) {
            log.warn(
                    "Dropped counts: no queue is bound to {} for {}. Bind one, then republish the type",
                    exchange,
                    dropped);
        }
        return confirmed;
    }

    private static Message amqp(Outbox.Message message) {
        return MessageBuilder.withBody(message.body().getBytes(UTF_8))
                .setContentType(MessageProperties.CONTENT_TYPE_JSON)
                .setDeliveryMode(MessageDeliveryMode.PERSISTENT)
                .setMessageId(message.messageId())
                .build();
    }
}
