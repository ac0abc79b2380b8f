package dev.likes.api;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.GetResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;

/**
 * One listener's two queues: the one that it consumes, and the one where messages are parked. A message is always put
 * in its new place before it is acknowledged in its old one, so a crash can repeat a message but not lose it.
 */
final class Queues {

    private static final String DELIVERY_COUNT = "x-delivery-count";

    /** Half of the 20 after which a quorum queue gives a message up. */
    private static final int DELIVERIES_BEFORE_RENEWAL = 10;

    private final RabbitTemplate broker;
    private final String name;
    private final String exchange;
    private final String routingKey;
    private final Map<String, Object> typeArgument;

    Queues(ConnectionFactory connections, String name, String routingKey, ListenerSettings settings) {
        ListenerSettings.QueueType type = settings.queueType();
        this.broker = new RabbitTemplate(connections);
        this.name = name;
        this.exchange = settings.exchange();
        this.routingKey = routingKey;
        this.typeArgument =
                type == null ? Map.of() : Map.of("x-queue-type", type.name().toLowerCase(Locale.ROOT));
        // A commit says that the broker has the message, whether or not the application has publisher confirms on.
        broker.setChannelTransacted(true);
    }

    String name() {
        return name;
    }

    String parked() {
        return name + ".dead";
    }

    /** The arguments must stay as they are: the broker refuses to declare an existing queue with others. */
    void declare() {
        Map<String, Object> arguments = new HashMap<>(typeArgument);
        arguments.put("x-dead-letter-exchange", "");
        arguments.put("x-dead-letter-routing-key", parked());
        arguments.put("x-single-active-consumer", true);
        broker.execute(channel -> {
            channel.exchangeDeclare(exchange, "topic", true);
            channel.queueDeclare(parked(), true, false, false, typeArgument);
            channel.queueDeclare(name, true, false, false, arguments);
            return channel.queueBind(name, exchange, routingKey);
        });
    }

    /**
     * A quorum queue counts a delivery at every restart of the consumer. If this message has had many, a copy goes to the
     * end of the queue, where its count starts again.
     *
     * @return whether the copy has taken the message's place
     */
    boolean renewIfWorn(Message message) {
        if (!(message.getMessageProperties().getHeader(DELIVERY_COUNT) instanceof Number deliveries)
                || deliveries.longValue() < DELIVERIES_BEFORE_RENEWAL) {
            return false;
        }
        broker.execute(channel -> {
            channel.basicPublish(
                    "", name, persistent(message.getMessageProperties().getMessageId(), Map.of()), message.getBody());
            return channel.txCommit();
        });
        return true;
    }

    /** Parks each entry as a message of its own, with the reason in a header, and returns how many. */
    int parkEach(List<CountMessages.Entry> entries, String reason) {
        broker.execute(channel -> {
            for (CountMessages.Entry entry : entries) {
                channel.basicPublish(
                        "",
                        parked(),
                        persistent(UUID.randomUUID().toString(), Map.of("x-parked-reason", reason)),
                        Json.MAPPER.writeValueAsBytes(List.of(entry.json())));
            }
            return channel.txCommit();
        });
        return entries.size();
    }

    /** Moves the messages that are parked now back to the listener's queue, and returns how many. */
    int replay() {
        Integer moved = broker.execute(channel -> {
            // Counted first, as the listener of another instance may park them again at once.
            int waiting = channel.queueDeclarePassive(parked()).getMessageCount();
            for (int i = 0; i < waiting; i++) {
                GetResponse message = channel.basicGet(parked(), false);
                if (message == null) {
                    return i;
                }
                channel.basicPublish(
                        "", name, persistent(message.getProps().getMessageId(), Map.of()), message.getBody());
                channel.txCommit();
                channel.basicAck(message.getEnvelope().getDeliveryTag(), false);
                channel.txCommit();
            }
            return waiting;
        });
        return requireNonNull(moved);
    }

    private static AMQP.BasicProperties persistent(@Nullable String messageId, Map<String, Object> headers) {
        return new AMQP.BasicProperties.Builder()
                .contentType("application/json")
                .deliveryMode(2)
                .messageId(messageId)
                .headers(headers)
                .build();
    }
}
