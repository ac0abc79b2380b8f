package dev.likes.service.admin.status;

import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.ServerProbe;
import dev.likes.service.runtime.settings.RedisSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.Catalog;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Asks Redis whether it works, and whether its clock agrees with the store's. */
@Component
@Conditional(RedisSettings.Enabled.class)
class RedisChecks {

    private static final Duration MOST_SKEW = Duration.ofSeconds(10);

    /** A check of readiness that takes longer goes on, and what is known already stands meanwhile. So a Redis that hangs holds no thread. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final ServerProbe probe;
    private final Catalog catalog;
    private final Pools pools;
    private final Clock clock;
    private final FailureLog clocks =
            new FailureLog(LoggerFactory.getLogger(RedisChecks.class), "Comparing the clocks");
    private CompletableFuture<?> check = CompletableFuture.completedFuture(true);
    private Deadline patience = Deadline.in(Duration.ZERO);
    private volatile @Nullable String trouble;

    RedisChecks(ServerProbe probe, Catalog catalog, Pools pools, Clock clock) {
        this.probe = probe;
        this.catalog = catalog;
        this.pools = pools;
        this.clock = clock;
    }

    /** {@code skew} is how far Redis's clock is ahead of the store's. */
    record Findings(List<String> problems, @Nullable Duration skew) {

        static final Findings NONE = new Findings(List.of(), null);
    }

    @EventListener(ApplicationReadyEvent.class)
    void watchClocks() {
        pools.chores()
                .nowAndEvery(
                        Duration.ofSeconds(30),
                        () -> start(Deadline.forRequest()).join());
    }

    CompletableFuture<Findings> start(Deadline deadline) {
        var redis = Asked.of(lead(deadline));
        var writes = Asked.of(writable(deadline));
        var store = Asked.of(pools.store().run(deadline, () -> Duration.ofMillis(catalog.now() - clock.millis())));
        return CompletableFuture.allOf(redis, writes, store).thenApply(answered -> {
            Duration skew = skew(redis.join().value(), store.join().value());
            String error = redis.join().error() != null
                    ? redis.join().error()
                    : writes.join().error();
            return new Findings(
                    Stream.concat(Stream.ofNullable(error), Stream.ofNullable(skew == null ? null : clocks.current()))
                            .toList(),
                    skew);
        });
    }

    /** Fails unless Redis answers. One that is set up wrongly can still be flushed. */
    CompletableFuture<Duration> answering(Deadline deadline) {
        CompletableFuture<Duration> lead = lead(deadline);
        return Futures.catching(
                lead,
                Refusal.class,
                refusal -> refusal.reason() == Reason.REDIS_MISCONFIGURED
                        ? CompletableFuture.completedFuture(Duration.ZERO)
                        : lead);
    }

    /** Why no request could be served from Redis. One that is full or refuses writes still serves reads. */
    @Nullable
    String whyUnusable() {
        CompletableFuture<?> running;
        Deadline until;
        synchronized (this) {
            if (check.isDone()) {
                Deadline deadline = Deadline.forRequest();
                check = lead(deadline)
                        .thenCompose(lead -> writable(deadline))
                        .whenComplete((writable, failure) -> note(failure));
                patience = Deadline.in(PATIENCE);
            }
            running = check;
            until = patience;
        }
        until.awaitEnd(running);
        return !running.isDone() && probe.isSilent() ? "Redis is not answering" : trouble;
    }

    private void note(@Nullable Throwable failure) {
        trouble = failure != null
                        && Futures.causeOf(failure) instanceof Refusal refusal
                        && refusal.reason() != Reason.REDIS_FULL
                        && refusal.reason() != Reason.REDIS_READ_ONLY
                ? refusal.detail()
                : null;
    }

    private @Nullable Duration skew(@Nullable Duration redisLead, @Nullable Duration storeLead) {
        if (redisLead == null || storeLead == null) {
            return null;
        }
        Duration skew = redisLead.minus(storeLead);
        if (skew.abs().compareTo(MOST_SKEW) <= 0) {
            clocks.clear();
        } else {
            clocks.report(new Outage(
                    "Redis's clock is " + (skew.isNegative() ? "behind" : "ahead of")
                            + " the store's, and likes are dated by Redis; set the clocks right: they differ by "
                            + skew.abs().toSeconds() + " s",
                    null));
        }
        return skew;
    }

    /** How far Redis's clock is ahead of this instance's. */
    private CompletableFuture<Duration> lead(Deadline deadline) {
        return pools.redis()
                .run(
                        deadline,
                        () -> Duration.between(probe.check(), clock.instant()).negated());
    }

    private CompletableFuture<Boolean> writable(Deadline deadline) {
        return pools.redis().run(deadline, () -> {
            probe.requireWritable();
            return true;
        });
    }
}
