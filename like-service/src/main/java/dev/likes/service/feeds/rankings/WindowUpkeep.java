package dev.likes.service.feeds.rankings;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Window;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.Records;
import dev.likes.service.store.Trends;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The background work on windows, which one instance does at a time: it fills new ones, clears away old buckets, and drops
 * the windows that no instance wants. Each step leaves its progress in the store, so another instance can take over.
 */
@Component
public class WindowUpkeep {

    /** So that an instance with older settings, or a restart of all, does not cost a new fill. */
    private static final Duration UNWANTED_AFTER = Duration.ofHours(1);

    private static final String LEASE_NAME = "ranking windows";
    private static final Duration LEASE = Duration.ofSeconds(20);
    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final Duration ROOM_FOR_FLUSHES = Duration.ofMillis(5);
    private static final int ITEMS_PER_STEP = 500;

    /** A step counts records under the lock. An item with more than this is a step of its own. */
    private static final long RECORDS_PER_STEP = 200_000;

    /** A fill goes on in the next pass, so that the other windows get their turn. */
    private static final Duration FILLING_PER_PASS = Duration.ofMillis(4500);

    private static final Logger log = LoggerFactory.getLogger(WindowUpkeep.class);

    private final BizTypes types;
    private final Trends trends;
    private final Records records;
    private final TrendCheck check;
    private final PartitionLocks locks;
    private final Leases leases;
    private final Catalog catalog;
    private final String owner = UUID.randomUUID().toString();
    private final FailureLog failures = new FailureLog(log, "Keeping the ranking windows up");

    WindowUpkeep(
            BizTypes types,
            Trends trends,
            Records records,
            TrendCheck check,
            PartitionLocks locks,
            Leases leases,
            Catalog catalog) {
        this.types = types;
        this.trends = trends;
        this.records = records;
        this.check = check;
        this.locks = locks;
        this.leases = leases;
        this.catalog = catalog;
    }

    public void runOn(Ticker ticker) {
        ticker.nowAndEvery(PERIOD, () -> failures.attempt(() -> pass(catalog::now)));
    }

    /** Does all that is due by that clock, unless another instance is at it. */
    synchronized void pass(LongSupplier clock) {
        trends.windows()
                .forEach(window -> failures.attempt(
                        List.of(window.typeId(), window.seconds()), () -> tend(window, clock.getAsLong())));
    }

    private void tend(Window window, long now) {
        Window next = next(window, now);
        if ((next.equals(window) && window.phase() == Window.Phase.READY) || !leases.take(LEASE_NAME, owner, LEASE)) {
            return;
        }
        if (trends.replace(window, next)) {
            BizType type = types.stored().stream()
                    .filter(each -> each.id() == window.typeId())
                    .findFirst()
                    .orElseThrow();
            if (next.phase() == Window.Phase.FILLING) {
                fill(type, next);
            } else if (prune(type, next) && next.phase() == Window.Phase.DROPPING) {
                trends.delete(next);
            }
        }
        leases.take(LEASE_NAME, owner, Duration.ZERO);
    }

    private static Window next(Window window, long now) {
        if (now - window.wantedAt() > UNWANTED_AFTER.toMillis()) {
            return window.in(Window.Phase.DROPPING, window.filledTo());
        }
        // After the store's clock was set far back, buckets that were cleared away count again.
        if (window.phase() == Window.Phase.DROPPING || window.startAt(now) < window.firstBucket() - 1) {
            return window.rolledTo(now).in(Window.Phase.FILLING, Records.BEFORE_ALL);
        }
        return window.startAt(now) > window.firstBucket() ? window.rolledTo(now) : window;
    }

    /** Flushes keep the window up meanwhile. An item that they bring behind the fill has no older records. */
    private void fill(BizType type, Window start) {
        if (start.filledTo() == Records.BEFORE_ALL) {
            // A flush that began before the window was there may bring new items, which the walk has to see.
            type.allPartitions().forEach(partition -> locks.locked(partition, Ledger.Transaction::state));
        }
        Deadline turn = Deadline.in(FILLING_PER_PASS);
        for (Window window = start; !turn.passed() && mayGoOn(); ) {
            List<Long> items = itemsAfter(type, window.filledTo());
            type.byPartition(items, item -> item)
                    .forEach((partition, share) -> type.eachReaction()
                            .forEach(reaction ->
                                    check.checkLocked(partition, reaction, start, share, OnMismatch.REPAIR)));
            Window next = items.isEmpty()
                    ? window.in(Window.Phase.READY, window.filledTo())
                    : window.in(Window.Phase.FILLING, items.get(items.size() - 1));
            if (!trends.replace(window, next)) {
                return;
            }
            if (items.isEmpty()) {
                log.info(
                        "The {} ranking of {} is filled",
                        Window.spelled(Duration.ofSeconds(window.seconds())),
                        type.name());
                return;
            }
            window = next;
        }
    }

    private List<Long> itemsAfter(BizType type, long bizId) {
        List<Long> items = records.countedItems(type.like(), bizId, ITEMS_PER_STEP);
        Map<Long, Long> sizes = type.eachReaction().stream()
                .flatMap(reaction -> records.counts(reaction, items).values().stream())
                .collect(toMap(ItemCount::bizId, ItemCount::count, Long::sum));
        long sum = 0;
        for (int i = 0; i < items.size(); i++) {
            sum += sizes.getOrDefault(items.get(i), 0L);
            if (sum > RECORDS_PER_STEP) {
                return items.subList(0, Math.max(1, i));
            }
        }
        return items;
    }

    /** Rankings pass over old buckets anyway, so what this leaves only costs them time. Returns whether it got to the end. */
    private boolean prune(BizType type, Window window) {
        long keepFrom = window.phase() == Window.Phase.DROPPING ? Long.MAX_VALUE : window.firstBucket();
        for (Reaction reaction : type.eachReaction()) {
            for (List<Long> items :
                    Chunks.walk(after -> trends.olderThan(reaction, window, keepFrom, after, ITEMS_PER_STEP))) {
                if (!mayGoOn()) {
                    return false;
                }
                type.byPartition(items, item -> item)
                        .forEach((partition, share) -> prune(partition, reaction, window, keepFrom, share));
            }
        }
        return true;
    }

    private void prune(Partition partition, Reaction reaction, Window window, long keepFrom, List<Long> items) {
        locks.locked(partition, transaction -> {
            Trends.Writer locked = transaction.trends();
            Window current = locked.window(partition.type(), window.seconds());
            if (current != null && current.phase() == window.phase()) {
                Collection<Trends.Stored> stored =
                        locked.storedTrends(reaction, window, items).values();
                locked.saveTrends(
                        reaction,
                        window,
                        stored.stream().map(each -> each.trend().from(keepFrom)).toList());
            }
            return items;
        });
    }

    private boolean mayGoOn() {
        Background.pause(ROOM_FOR_FLUSHES);
        return leases.take(LEASE_NAME, owner, LEASE);
    }
}
