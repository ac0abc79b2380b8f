package dev.likes.service.delivery;

import static java.util.Objects.requireNonNull;

import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Outbox;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A {@link Relay} for each destination in this instance's settings. */
@Component
public class Relays {

    /** What an operator is told of a broker that is down or hangs. */
    public static final String BROKER_SILENT = "RabbitMQ is not answering, so counts wait in the outbox";

    static final String UNROUTABLE = "likes.outbox.unroutable";

    private final Optional<Broker> broker;
    private final Counter unroutable;
    private final Map<String, Relay> byName = new TreeMap<>();

    Relays(
            Optional<Broker> broker,
            LikeSettings settings,
            Outbox outbox,
            Leases leases,
            Destinations stored,
            Clock clock,
            MeterRegistry meters) {
        this.broker = broker;
        this.unroutable = meters.counter(UNROUTABLE);
        Stream<Destination> webhooks = settings.webhooks().entrySet().stream()
                .map(webhook -> new Webhook(webhook.getKey(), webhook.getValue(), clock));
        Stream.concat(broker.stream(), webhooks)
                .forEach(destination -> byName.put(
                        destination.name(),
                        new Relay(
                                destination,
                                outbox,
                                leases,
                                stored,
                                new UnboundKeys(destination.name(), outbox, unroutable))));
    }

    /** Says that the outbox may hold something. */
    public void nudge() {
        byName.values().forEach(Relay::nudge);
    }

    /** Each makes one last pass. What they leave stays in the outbox for the next instance. */
    public void stop(Duration patience) {
        Deadline.in(patience).awaitEnd(Futures.all(byName.values(), Relay::startLastPass));
        byName.values().forEach(Relay::stop);
    }

    public Set<String> names() {
        return byName.keySet();
    }

    /** Why this instance's last try at a destination failed, if it did. */
    public @Nullable Throwable lastFailure(String name) {
        return byName.containsKey(name) ? named(name).lastFailure() : null;
    }

    Relay named(String name) {
        return requireNonNull(byName.get(name));
    }

    /** Throws if the broker is needed and does not take a request. It may block for as long as the broker hangs. */
    public void probeBroker() {
        broker.ifPresent(Broker::probe);
    }

    /** Messages that this instance dropped because no queue wanted them. */
    public long unroutable() {
        return (long) unroutable.count();
    }
}
