package dev.likes.api;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.ImmediateRequeueAmqpException;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;

/**
 * Consumes one queue for one method. A failing method keeps its message and is tried again after a pause: handing the
 * message back would spin, and a quorum queue drops it after 20 rounds.
 */
final class CountQueue extends SimpleMessageListenerContainer {

    private static final String EXCHANGE = "like.record.topic";
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 10_000;
    private static final Logger log = LoggerFactory.getLogger(CountQueue.class);

    private final String queue;
    private final String routingKey;
    private final Consumer<List<LikeCount>> method;
    private final CountDownLatch closing = new CountDownLatch(1);

    CountQueue(ConnectionFactory connections, String queue, String routingKey, Consumer<List<LikeCount>> method) {
        super(connections);
        this.queue = queue;
        this.routingKey = routingKey;
        this.method = method;
        setBeanName(queue);
        setQueueNames(queue);
        setMissingQueuesFatal(false);
        setPrefetchCount(20);
        setRecoveryInterval(2000);
        setErrorHandler(failure -> {
            if (closing.getCount() > 0) {
                log.warn("Parking a message in {}.dead", queue, failure);
            }
        });
        setMessageListener(message -> deliver(CountMessages.read(message.getBody())));
    }

    void close() {
        closing.countDown();
        destroy();
    }

    /** The container calls this whenever it connects, so a broker that comes back empty gets the queues again. */
    @Override
    protected void redeclareElementsIfNecessary() {
        String dead = queue + ".dead";
        new RabbitTemplate(getConnectionFactory()).execute(channel -> {
            channel.exchangeDeclare(EXCHANGE, "topic", true);
            channel.queueDeclare(dead, true, false, false, Map.of());
            channel.queueDeclare(
                    queue,
                    true,
                    false,
                    false,
                    Map.of(
                            "x-dead-letter-exchange",
                            "",
                            "x-dead-letter-routing-key",
                            dead,
                            "x-single-active-consumer",
                            true));
            return channel.queueBind(queue, EXCHANGE, routingKey);
        });
    }

    private void deliver(List<LikeCount> counts) {
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            try {
                method.accept(counts);
                return;
            } catch (AmqpRejectAndDontRequeueException givenUp) {
                throw givenUp;
            } catch (RuntimeException failure) {
                log.warn(
                        "The listener of {} failed, and runs again in {} ms: {}",
                        queue,
                        pause,
                        failure.toString(),
                        pause == FIRST_PAUSE_MILLIS ? failure : null);
            }
            if (closesWithin(pause)) {
                throw new ImmediateRequeueAmqpException("The application is stopping");
            }
        }
    }

    private boolean closesWithin(long millis) {
        try {
            return closing.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
