package dev.likes.service.admin;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.delivery.Relays;
import dev.likes.service.engine.Engine;
import dev.likes.service.ledger.Announcer;
import dev.likes.service.ledger.ItemCounts;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.Records;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Announces stored counts again, under new versions. */
@Component
public class Republisher {

    private static final int ITEMS_PER_STEP = 500;

    private final Records records;
    private final PartitionLocks locks;
    private final Engine engine;
    private final Relays relays;
    private final Operations operations;
    private final Announcer announcer;
    private final Clock clock;

    Republisher(
            Records records,
            PartitionLocks locks,
            Engine engine,
            Relays relays,
            Operations operations,
            Announcer announcer,
            Clock clock) {
        this.clock = clock;
        this.records = records;
        this.locks = locks;
        this.engine = engine;
        this.relays = relays;
        this.operations = operations;
        this.announcer = announcer;
    }

    /** Every item was announced under {@code firstVersion} or a higher one, so a consumer's row below it is of no stored item. */
    public record Republished(long items, long firstVersion) {}

    public CompletableFuture<Republished> republish(BizType type) {
        if (type.events() == BizType.Events.NONE) {
            throw new Refusal(
                    Reason.EVENTS_OFF,
                    "likes.types." + type.name() + ".events is none, so there is nothing to publish to");
        }
        return operations.start("republish", type, "items", progress -> {
            long firstVersion = ItemCount.versionAfter(0, clock.instant());
            engine.flush(type.allPartitions());
            long announced = 0;
            for (List<Long> items : Chunks.walk(after -> records.countedItems(type.like(), after, ITEMS_PER_STEP))) {
                type.byPartition(items, item -> item).forEach(this::announce);
                relays.nudge();
                announced += items.size();
                progress.advance(items.size());
            }
            return new Republished(announced, firstVersion);
        });
    }

    private void announce(Partition partition, List<Long> items) {
        locks.locked(partition, transaction -> {
            // One may have been purged since the walk saw it.
            Set<Long> left =
                    transaction.records().counts(partition.type().like(), items).keySet();
            announcer.announce(transaction, new ItemCounts(transaction.records(), partition.type(), left), List.of());
            return items;
        });
    }
}
