package dev.likes.service.admin.status;

import dev.likes.service.delivery.Relays;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.Catalog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Asks Redis, the store and the broker whether they work, each on its own, so that the report names the one that is down. */
@Component
class ServerChecks {

    private final Optional<RedisChecks> redis;
    private final Catalog catalog;
    private final Relays relays;
    private final Pool store;
    private final Pool broker = new Pool("broker-check", 1, null, () -> new Outage(Relays.BROKER_SILENT, null));

    ServerChecks(Optional<RedisChecks> redis, Catalog catalog, Relays relays, Pools pools) {
        this.redis = redis;
        this.catalog = catalog;
        this.relays = relays;
        this.store = pools.store();
    }

    /** What the servers said. {@code skew} is how far Redis's clock is ahead of the store's. */
    record Findings(
            List<StatusReport.Problem> problems, @Nullable Duration skew) {}

    /** Asks all servers at once. */
    CompletableFuture<Findings> start(Deadline deadline) {
        var ofRedis = redis.map(checks -> checks.start(deadline))
                .orElse(CompletableFuture.completedFuture(RedisChecks.Findings.NONE));
        var ofStore = Asked.of(store.run(deadline, catalog::now));
        var ofBroker = Asked.of(broker.run(deadline, () -> {
            relays.probeBroker();
            return true;
        }));
        return CompletableFuture.allOf(ofRedis, ofStore, ofBroker).thenApply(answered -> {
            List<StatusReport.Problem> problems = new ArrayList<>();
            ofRedis.join().problems().forEach(detail -> add(problems, "redis", detail));
            add(problems, "store", ofStore.join().error());
            add(problems, "broker", ofBroker.join().error());
            return new Findings(problems, ofRedis.join().skew());
        });
    }

    /** Fails unless the servers that likes need answer within a request's time. */
    CompletableFuture<?> answering() {
        Deadline deadline = Deadline.forRequest();
        CompletableFuture<Long> time = store.run(deadline, catalog::now);
        return redis.map(checks -> checks.answering(deadline).thenCompose(answered -> time))
                .orElse(time);
    }

    private static void add(List<StatusReport.Problem> problems, String server, @Nullable String detail) {
        if (detail != null) {
            problems.add(new StatusReport.Problem(server, detail));
        }
    }
}
