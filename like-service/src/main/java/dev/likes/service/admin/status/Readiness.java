package dev.likes.service.admin.status;

import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.ServerProbe;
import dev.likes.service.runtime.lifecycle.Startup;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.stereotype.Component;

/**
 * Ready means that this instance could serve a like. The store and the broker do not count: their outage must not take
 * every instance out of service. Under this name, it takes the place of Spring Boot's check of Redis.
 */
@Component("redisHealthIndicator")
class Readiness implements HealthIndicator {
    /** A check that takes longer goes on, and what is known already stands meanwhile. So a Redis that hangs holds no thread. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final ServerChecks checks;
    private final ServerProbe probe;
    private final Startup startup;
    private final Flushes flushes;
    private final BizTypes types;
    private final FailureLog failures = new FailureLog(LoggerFactory.getLogger(Readiness.class), "The readiness check");

    private CompletableFuture<?> check = CompletableFuture.completedFuture(true);
    private Deadline patience = Deadline.in(Duration.ZERO);
    private volatile Optional<String> redisTrouble = Optional.empty();

    Readiness(ServerChecks checks, ServerProbe probe, Startup startup, Flushes flushes, BizTypes types) {
        this.checks = checks;
        this.probe = probe;
        this.startup = startup;
        this.flushes = flushes;
        this.types = types;
    }

    @Override
    public Health health() {
        String cause =
                !awaitCheck() && probe.isSilent() ? "Redis is not answering" : redisTrouble.orElseGet(this::obstacle);
        if (cause == null) {
            failures.clear();
            return Health.up().build();
        }
        failures.report(new Outage(cause, null));
        return Health.status(new Status(Status.DOWN.getCode(), cause)).build();
    }

    /** What keeps this instance from serving although Redis answers. */
    @Nullable
    String obstacle() {
        for (Partition partition : types.configuredPartitions()) {
            if (flushes.lastFailure(partition) instanceof Refusal refusal
                    && refusal.reason() == Reason.REDIS_MISCONFIGURED) {
                return refusal.detail();
            }
        }
        return startup.obstacle();
    }

    private boolean awaitCheck() {
        CompletableFuture<?> running;
        Deadline until;
        synchronized (this) {
            if (check.isDone()) {
                check = checks.whyRedisIsUnusable().thenAccept(trouble -> redisTrouble = trouble);
                patience = Deadline.in(PATIENCE);
            }
            running = check;
            until = patience;
        }
        until.awaitEnd(running);
        return running.isDone();
    }
}
