package dev.likes.service.delivery;

import dev.likes.service.model.failure.Explanations;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Moves one destination's messages out of the outbox. It has its own thread and holds no lock, so a blocked destination
 * stops nothing else. A lease in the store lets one instance relay at a time, which keeps the messages in order. A crash
 * between the confirm and the removal repeats a message; nothing loses one.
 */
final class Relay {

    private static final int MESSAGES_PER_ROUND = 50;

    /** Lets the messages of back-to-back flushes share one pass. */
    private static final Duration GATHER = Duration.ofMillis(50);

    private static final Duration RETRY = Duration.ofSeconds(1);

    private final Destination destination;
    private final Outbox outbox;
    private final Leases leases;
    private final Destinations stored;
    private final UnboundKeys unbound;
    private final String owner = UUID.randomUUID().toString();
    private final Ticker thread;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final FailureLog failures;
    private volatile Deadline nextTry = Deadline.in(Duration.ZERO);
    private Deadline askedToWait = Deadline.in(Duration.ZERO);
    private Duration pause = Duration.ZERO;

    Relay(Destination destination, Outbox outbox, Leases leases, Destinations stored, UnboundKeys unbound) {
        this.unbound = unbound;
        this.destination = destination;
        this.outbox = outbox;
        this.leases = leases;
        this.stored = stored;
        this.failures =
                new FailureLog(LoggerFactory.getLogger(Relay.class), "Relaying counts to " + destination.name());
        this.thread = new Ticker("relay-" + destination.name());
    }

    @Nullable
    Throwable lastFailure() {
        return failures.failure();
    }

    /** Says that the outbox may hold something. The relay keeps trying until it is empty. */
    void nudge() {
        if (scheduled.compareAndSet(false, true)) {
            thread.after(Collections.max(List.of(GATHER, nextTry.remaining())), () -> {
                scheduled.set(false);
                if (!nextTry.passed() || !pass()) {
                    nudge();
                }
            });
        }
    }

    CompletableFuture<Boolean> startLastPass() {
        return CompletableFuture.supplyAsync(this::pass, thread);
    }

    void stop() {
        thread.close();
    }

    /** Whether the destination's messages are all gone, but for those that wait for a queue. */
    synchronized boolean pass() {
        if (!askedToWait.passed()) {
            return false;
        }
        try {
            destination.prepare();
            if (outbox.oldest(destination.name(), 1).isEmpty() || drain()) {
                pause = Duration.ZERO;
                failures.clear();
                return true;
            }
        } catch (RuntimeException failure) {
            failures.report(failure);
        }
        if (nextTry.passed()) {
            nextTry = Deadline.in(RETRY);
        }
        return false;
    }

    private boolean drain() {
        // A message that one queue rejects still reaches the others, so after a failure only the first is tried.
        for (int size = pause.isZero() ? MESSAGES_PER_ROUND : 1;
                leaseFor(destination.lease());
                size = MESSAGES_PER_ROUND) {
            List<Outbox.Waiting> round = outbox.oldest(destination.name(), unbound.waiting(), size);
            Destination.Delivery delivery = destination.deliver(
                    round.stream().map(Outbox.Waiting::message).toList());
            List<Outbox.Waiting> arrived = round.subList(0, delivery.confirmed()).stream()
                    .filter(waiting ->
                            !delivery.unbound().contains(waiting.message().routingKey()))
                    .toList();
            if (!arrived.isEmpty()) {
                outbox.remove(arrived);
                pause = Duration.ZERO;
            }
            delivery.unbound().forEach(unbound::add);
            if (delivery.failure() != null) {
                backOff(delivery.failure(), delivery.notBefore());
                return false;
            }
            failures.clear();
            stored.noteError(destination.name(), unbound.explanation());
            if (delivery.confirmed() == round.size() && round.size() < size) {
                leaseFor(Duration.ZERO);
                return true;
            }
        }
        return false;
    }

    /**
     * The lease keeps the other instances from trying meanwhile. Unless the destination has asked for the pause, it ends a
     * second early, as one of them may reach a destination that this one cannot. An address that is gone keeps no lease, so
     * an instance with a new one can start at once.
     */
    private void backOff(Outage failure, Duration notBefore) {
        pause = pause.isZero() ? RETRY : Collections.min(List.of(pause.multipliedBy(2), destination.longestPause()));
        Duration jitter = Duration.ofMillis(ThreadLocalRandom.current().nextLong(pause.toMillis() / 5));
        Duration wait = Collections.max(List.of(pause.minus(jitter), notBefore.plus(jitter)));
        askedToWait = Deadline.in(notBefore);
        nextTry = Deadline.in(wait);
        failures.report(failure);
        leaseFor(
                notBefore.equals(Destination.Delivery.GONE)
                        ? Duration.ZERO
                        : Collections.max(List.of(notBefore, wait.minus(RETRY))));
        stored.noteError(destination.name(), Explanations.plain(failure));
    }

    private boolean leaseFor(Duration time) {
        return leases.take(destination.name(), owner, time);
    }
}
