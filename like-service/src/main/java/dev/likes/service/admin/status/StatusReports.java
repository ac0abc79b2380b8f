package dev.likes.service.admin.status;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.likes.service.engine.EngineFigures;
import dev.likes.service.feeds.live.LiveStreams;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Window;
import dev.likes.service.model.failure.Explanations;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Gathers the status from Redis and the store at once, and reports what it can when one of them is down. */
@Component
public class StatusReports {

    private final BizTypes types;

    private final Catalog catalog;
    private final DestinationReports destinations;
    private final EngineFigures engine;
    private final LiveStreams streams;
    private final Operations operations;
    private final Activity activity;
    private final LikeSettings settings;
    private final ServerChecks checks;
    private final Readiness readiness;

    private final Pools pools;

    StatusReports(
            BizTypes types,
            Catalog catalog,
            DestinationReports destinations,
            EngineFigures engine,
            LiveStreams streams,
            Operations operations,
            Activity activity,
            ServerChecks checks,
            Readiness readiness,
            Pools pools,
            LikeSettings settings) {
        this.types = types;

        this.pools = pools;
        this.checks = checks;
        this.readiness = readiness;

        this.catalog = catalog;
        this.destinations = destinations;
        this.engine = engine;
        this.streams = streams;
        this.operations = operations;
        this.activity = activity;
        this.settings = settings;
    }

    public CompletableFuture<StatusReport> collect() {
        Deadline deadline = Deadline.forRequest();
        var checked = checks.start(deadline);
        var deliveries = destinations.start(pools.store(), deadline);
        var inStore = Asked.of(pools.store().run(deadline, this::recoveries));
        var statuses = Futures.all(
                types.configured(),
                type -> Asked.of(engine.waiting(type, deadline))
                        .thenCombine(inStore, (waiting, store) -> statusOf(type, waiting, store)));
        return CompletableFuture.allOf(checked, deliveries, statuses).thenApply(answered -> {
            Duration skew = checked.join().skew();
            return new StatusReport(
                    statuses.join(),
                    deliveries.join().broker(),
                    operations.running(),
                    problems(checked.join(), deliveries.join()),
                    skew == null ? null : skew.toMillis() / 1000.0,
                    deliveries.join().all(),
                    streams.open(),
                    settings.store().name().toLowerCase(Locale.ROOT),
                    settings.redis().enabled());
        });
    }

    /** A server can pass its check and still fail at its work: a store that is read-only, or a broker that blocks. */
    private List<StatusReport.Problem> problems(
            ServerChecks.Findings findings, DestinationReports.Findings deliveries) {
        List<StatusReport.Problem> problems = new ArrayList<>(findings.problems());
        Set<String> named = problems.stream().map(StatusReport.Problem::server).collect(toSet());
        String obstacle = readiness.obstacle();
        if (obstacle != null && !named.contains("redis")) {
            problems.add(new StatusReport.Problem("service", obstacle));
        }
        if (!named.contains("store")) {
            types.configuredPartitions().stream()
                    .map(engine::lastFailure)
                    .filter(failure ->
                            failure instanceof DataAccessException || failure instanceof TransactionException)
                    .findFirst()
                    .ifPresent(failure -> problems.add(new StatusReport.Problem("store", Explanations.plain(failure))));
        }
        types.configured().stream()
                .filter(engine::isAtRisk)
                .forEach(type -> problems.add(new StatusReport.Problem(
                        "redis",
                        "Redis keeps no append-only file, so its restart would lose acknowledged likes of "
                                + type.name() + "; set appendonly yes, or take out likes.types." + type.name()
                                + ".durability")));
        deliveries.problems().stream()
                .filter(problem -> !named.contains(problem.server()))
                .forEach(problems::add);
        return problems;
    }

    private Map<BizType, Long> recoveries() {
        Map<Integer, List<PartitionState>> stored = catalog.partitions();
        return types.configured().stream()
                .collect(toMap(
                        type -> type,
                        type -> stored.getOrDefault(type.id(), List.of()).stream()
                                .mapToLong(PartitionState::recoveries)
                                .sum()));
    }

    private StatusReport.TypeStatus statusOf(
            BizType type, Asked<EngineFigures.Waiting> waiting, Asked<Map<BizType, Long>> store) {
        String lastError = type.allPartitions().stream()
                .map(engine::lastFailure)
                .filter(Objects::nonNull)
                .map(Explanations::plain)
                .findFirst()
                .orElse(waiting.error());
        return new StatusReport.TypeStatus(
                type.name(),
                spelled(engine.durability(type)),
                spelled(type.events()),
                type.partitions(),
                waiting.map(EngineFigures.Waiting::unflushed),
                waiting.map(all -> all.oldest().toMillis() / 1000.0),
                waiting.map(EngineFigures.Waiting::lastFlush),
                lastError,
                waiting.map(EngineFigures.Waiting::residentItems),
                store.map(stored -> stored.get(type)),
                activity.recent(type),
                spelled(type.ids()),
                type.reactions().names(),
                type.reactions().exclusive(),
                type.rules().retired(),
                settings.of(type).rankingWindows().stream().map(Window::spelled).toList());
    }

    private static String spelled(Enum<?> setting) {
        return setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
