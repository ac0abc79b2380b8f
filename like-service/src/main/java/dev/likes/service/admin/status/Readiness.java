package dev.likes.service.admin.status;

import dev.likes.service.engine.EngineFigures;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.lifecycle.Startup;
import dev.likes.service.store.BizTypes;
import java.util.Optional;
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
    private final Optional<RedisChecks> redis;
    private final Startup startup;
    private final EngineFigures engine;
    private final BizTypes types;
    private final FailureLog failures = new FailureLog(LoggerFactory.getLogger(Readiness.class), "The readiness check");

    Readiness(Optional<RedisChecks> redis, Startup startup, EngineFigures engine, BizTypes types) {
        this.redis = redis;
        this.startup = startup;
        this.engine = engine;
        this.types = types;
    }

    @Override
    public Health health() {
        String cause = redis.map(RedisChecks::whyUnusable).orElseGet(this::obstacle);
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
            if (engine.lastFailure(partition) instanceof Refusal refusal
                    && refusal.reason() == Reason.REDIS_MISCONFIGURED) {
                return refusal.detail();
            }
        }
        return startup.obstacle();
    }
}
