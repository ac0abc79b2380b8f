package dev.likes.service.admin.status;

import dev.likes.service.delivery.Relays;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.ServerProbe;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.Catalog;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Asks Redis, the store and the broker whether they work, each on its own, so that an outage is laid at the right door. */
@Component
class ServerChecks {
    private static final Duration MOST_SKEW = Duration.ofSeconds(10);

    private final ServerProbe probe;
    private final Catalog catalog;
    private final Relays relays;
    private final Pools pools;
    private final Clock clock;
    private final Pool broker = new Pool("broker-check", 1, null, () -> new Outage(Relays.BROKER_SILENT, null));
    private final FailureLog clocks =
            new FailureLog(LoggerFactory.getLogger(ServerChecks.class), "Comparing the clocks");

    ServerChecks(ServerProbe probe, Catalog catalog, Relays relays, Pools pools, Clock clock) {
        this.probe = probe;
        this.catalog = catalog;
        this.relays = relays;
        this.pools = pools;
        this.clock = clock;
    }

    /** What the servers said. {@code skew} is how far Redis's clock is ahead of the store's. */
    record Findings(
            List<StatusReport.Problem> problems, @Nullable Duration skew) {}

    @EventListener(ApplicationReadyEvent.class)
    void watchClocks() {
        pools.chores().nowAndEvery(Duration.ofSeconds(30), () -> {
            Deadline deadline = Deadline.forRequest();
            Asked.of(askRedis(deadline))
                    .thenCombine(Asked.of(askStore(deadline)), this::skew)
                    .join();
        });
    }

    /** Asks all servers at once. */
    CompletableFuture<Findings> start(Deadline deadline) {
        var redis = Asked.of(askRedis(deadline));
        var writes = Asked.of(check(pools.redis(), deadline, probe::requireWritable));
        var store = Asked.of(askStore(deadline));
        var relay = Asked.of(check(broker, deadline, relays::probeBroker));
        return CompletableFuture.allOf(redis, writes, store, relay).thenApply(answered -> {
            Duration skew = skew(redis.join(), store.join());
            List<StatusReport.Problem> problems = new ArrayList<>();
            add(
                    problems,
                    "redis",
                    redis.join().error() != null
                            ? redis.join().error()
                            : writes.join().error());
            add(problems, "redis", skew == null ? null : clocks.current());
            add(problems, "store", store.join().error());
            add(problems, "broker", relay.join().error());
            return new Findings(problems, skew);
        });
    }

    /** Fails unless Redis and the store both answer within a request's time. A Redis that is set up wrongly can still be flushed. */
    CompletableFuture<?> answering() {
        Deadline deadline = Deadline.forRequest();
        CompletableFuture<Duration> redis = askRedis(deadline);
        CompletableFuture<Duration> store = askStore(deadline);
        return Futures.catching(
                        redis, Refusal.class, refusal -> refusal.reason() == Reason.REDIS_MISCONFIGURED ? store : redis)
                .thenCompose(answered -> store);
    }

    /** Why no request could be served from Redis. One that is full or refuses writes still serves reads. */
    CompletableFuture<Optional<String>> whyRedisIsUnusable() {
        Deadline deadline = Deadline.forRequest();
        return Futures.catching(
                askRedis(deadline)
                        .thenCompose(lead -> check(pools.redis(), deadline, probe::requireWritable))
                        .thenApply(writable -> Optional.empty()),
                Refusal.class,
                refusal -> CompletableFuture.completedFuture(Optional.of(refusal.detail())
                        .filter(detail ->
                                refusal.reason() != Reason.REDIS_FULL && refusal.reason() != Reason.REDIS_READ_ONLY)));
    }

    private @Nullable Duration skew(Asked<Duration> redisLead, Asked<Duration> storeLead) {
        if (redisLead.value() == null || storeLead.value() == null) {
            return null;
        }
        Duration skew = redisLead.value().minus(storeLead.value());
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
    private CompletableFuture<Duration> askRedis(Deadline deadline) {
        return pools.redis()
                .run(
                        deadline,
                        () -> Duration.between(probe.check(), clock.instant()).negated());
    }

    private CompletableFuture<Duration> askStore(Deadline deadline) {
        return pools.store().run(deadline, () -> Duration.ofMillis(catalog.now() - clock.millis()));
    }

    private static CompletableFuture<Boolean> check(Pool pool, Deadline deadline, Runnable check) {
        return pool.run(deadline, () -> {
            check.run();
            return true;
        });
    }

    private static void add(List<StatusReport.Problem> problems, String server, @Nullable String detail) {
        if (detail != null) {
            problems.add(new StatusReport.Problem(server, detail));
        }
    }
}
