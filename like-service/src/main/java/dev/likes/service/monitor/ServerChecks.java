package dev.likes.service.monitor;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Deadline;
import dev.likes.service.batching.Ticker;
import dev.likes.service.cache.ServerProbe;
import dev.likes.service.failure.FailureLog;
import dev.likes.service.failure.Outage;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.publish.Relays;
import dev.likes.service.store.Catalog;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Asks Redis, the store and the broker whether they work, each on its own, so that an outage is laid at the right door. */
@Component
class ServerChecks implements AutoCloseable {
    private static final Duration MOST_SKEW = Duration.ofSeconds(10);

    private final Batcher<String, Boolean, Duration> redis;
    private final Batcher<String, Boolean, Boolean> writable;
    private final Batcher<String, Boolean, Duration> store;
    private final Batcher<String, Boolean, Boolean> broker;
    private final FailureLog clocks =
            new FailureLog(LoggerFactory.getLogger(ServerChecks.class), "Comparing the clocks");
    private final Ticker ticker = new Ticker("clocks");

    ServerChecks(ServerProbe probe, Catalog catalog, Relays relays, Clock clock) {
        this.redis = Batcher.sharing("check-redis", (key, asked) -> lead(probe.check(), clock));
        this.writable = Batcher.running("check-writes", Integer.MAX_VALUE, (key, asked) -> probe.requireWritable());
        this.store = Batcher.sharing("check-store", (key, asked) -> lead(catalog.now(), clock));
        this.broker = Batcher.running("check-broker", Integer.MAX_VALUE, (key, asked) -> relays.probeBroker());
    }

    /** What the servers said. {@code skew} is how far Redis's clock is ahead of the store's. */
    record Findings(
            List<StatusReport.Problem> problems, @Nullable Duration skew) {}

    @EventListener(ApplicationReadyEvent.class)
    void watchClocks() {
        ticker.nowAndEvery(Duration.ofSeconds(30), () -> {
            Deadline deadline = Deadline.forRequest();
            skew(Asked.of(() -> deadline.awaitRedis(ask(redis))), Asked.of(() -> deadline.awaitStore(ask(store))));
        });
    }

    @Override
    public void close() {
        ticker.close();
    }

    /** Asks all servers at once. The result waits for their answers, until the deadline. */
    Supplier<Findings> start(Deadline deadline) {
        var redisAnswer = ask(redis);
        var writeAnswer = ask(writable);
        var storeAnswer = ask(store);
        var brokerAnswer = ask(broker);
        return () -> {
            Asked<Duration> redisLead = Asked.of(() -> deadline.awaitRedis(redisAnswer));
            Asked<Duration> storeLead = Asked.of(() -> deadline.awaitStore(storeAnswer));
            Duration skew = skew(redisLead, storeLead);
            List<StatusReport.Problem> problems = new ArrayList<>();
            add(
                    problems,
                    "redis",
                    redisLead.error() != null
                            ? redisLead.error()
                            : Asked.of(() -> deadline.awaitRedis(writeAnswer)).error());
            add(problems, "redis", skew == null ? null : clocks.current());
            add(problems, "store", storeLead.error());
            add(
                    problems,
                    "broker",
                    Asked.of(() -> deadline.await(brokerAnswer, () -> new Outage(Relays.BROKER_SILENT, null)))
                            .error());
            return new Findings(problems, skew);
        };
    }

    /** Throws unless Redis and the store both answer within a request's time. */
    void requireAnswers() {
        Deadline deadline = Deadline.forRequest();
        var redisAnswer = ask(redis);
        var storeAnswer = ask(store);
        try {
            deadline.awaitRedis(redisAnswer);
        } catch (Refusal refusal) {
            // Such a Redis can still be flushed.
            if (refusal.reason() != Reason.REDIS_MISCONFIGURED) {
                throw refusal;
            }
        }
        deadline.awaitStore(storeAnswer);
    }

    /** Why no request could be served from Redis. One that is full or refuses writes still serves reads. */
    @Nullable
    String whyRedisIsUnusable() {
        Deadline deadline = Deadline.forRequest();
        try {
            deadline.awaitRedis(ask(redis));
            deadline.awaitRedis(ask(writable));
            return null;
        } catch (Refusal refusal) {
            return refusal.reason() == Reason.REDIS_FULL || refusal.reason() == Reason.REDIS_READ_ONLY
                    ? null
                    : refusal.detail();
        }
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

    private static <T> Future<T> ask(Batcher<String, Boolean, T> check) {
        return check.submit("", true);
    }

    /** How far a server's time, just received, is ahead of this instance's. */
    private static Duration lead(Instant theirs, Clock clock) {
        return Duration.between(clock.instant(), theirs);
    }

    private static void add(List<StatusReport.Problem> problems, String server, @Nullable String detail) {
        if (detail != null) {
            problems.add(new StatusReport.Problem(server, detail));
        }
    }
}
