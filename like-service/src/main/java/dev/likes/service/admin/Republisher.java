package dev.likes.service.admin;

import dev.likes.service.announce.Announcer;
import dev.likes.service.batching.Deadline;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reactions;
import dev.likes.service.monitor.Operations;
import dev.likes.service.publish.Relays;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.Records;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Announces stored counts again, under new versions. */
@Component
class Republisher {

    private static final int ITEMS_PER_STEP = 500;

    private final Records records;
    private final PartitionLocks locks;
    private final FlushCoordinator flushes;
    private final Relays relays;
    private final Operations operations;
    private final Announcer announcer;
    private final Clock clock;

    Republisher(
            Records records,
            PartitionLocks locks,
            FlushCoordinator flushes,
            Relays relays,
            Operations operations,
            Announcer announcer,
            Clock clock) {
        this.clock = clock;
        this.records = records;
        this.locks = locks;
        this.flushes = flushes;
        this.relays = relays;
        this.operations = operations;
        this.announcer = announcer;
    }

    /** Every item was announced under {@code firstVersion} or a higher one, so a consumer's row below it is of no stored item. */
    record Republished(long items, long firstVersion) {}

    Republished republish(BizType type) {
        if (type.events() == BizType.Events.NONE) {
            throw new Refusal(
                    Reason.EVENTS_OFF,
                    "likes.types." + type.name() + ".events is none, so there is nothing to publish to");
        }
        try (var progress = operations.begin("republish", type, "items")) {
            long firstVersion = ItemCount.versionAfter(0, clock.instant());
            flushes.flush(type.allPartitions(), Deadline.forOperation());
            long announced = 0;
            for (var items = records.countedItems(type, Records.BEFORE_ALL, ITEMS_PER_STEP);
                    !items.isEmpty();
                    items = records.countedItems(type, items.get(items.size() - 1), ITEMS_PER_STEP)) {
                type.byPartition(items, item -> item).forEach(this::announce);
                relays.nudge();
                announced += items.size();
                progress.advance(items.size());
            }
            return new Republished(announced, firstVersion);
        }
    }

    private void announce(Partition partition, List<Long> items) {
        locks.locked(partition, transaction -> {
            announcer.announce(
                    transaction,
                    partition.type(),
                    Map.of(Reactions.FIRST, transaction.counts(items).values()),
                    List.of());
            return items;
        });
    }
}
