package dev.likes.service.admin.jobs;

import dev.likes.service.ledger.UnlikedItems;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.UserMark;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Records;
import dev.likes.service.store.UserTable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Clears away, on one instance at a time, the items that nobody likes any more and the marks on users that have run out. */
@Component
class Leftovers {

    private static final Duration PERIOD = Duration.ofMinutes(10);

    /** Far longer than instances' clocks differ, so that an item's next version is higher than its last. */
    private static final Duration UNLIKED_FOR = Duration.ofMinutes(10);

    private static final int ITEMS_PER_STEP = 200;
    private static final Duration ROOM_FOR_FLUSHES = Duration.ofMillis(20);

    private final BizTypes types;
    private final Records records;
    private final UnlikedItems unliked;
    private final UserTable users;
    private final Leases leases;
    private final String owner = UUID.randomUUID().toString();

    Leftovers(
            BizTypes types,
            Records records,
            UnlikedItems unliked,
            UserTable users,
            Leases leases,
            Pools pools,
            Clock clock) {
        this.types = types;
        this.records = records;
        this.unliked = unliked;
        this.users = users;
        this.leases = leases;
        var failures = new FailureLog(LoggerFactory.getLogger(Leftovers.class), "Clearing leftovers away");
        pools.chores().every(PERIOD, () -> failures.attempt(() -> clear(clock.instant())));
    }

    void clear(Instant now) {
        if (!leases.take("leftovers", owner, PERIOD)) {
            return;
        }
        users.expire(ItemCount.versionAfter(0, now.minus(UserMark.KEPT_FOR)));
        long old = ItemCount.versionAfter(0, now.minus(UNLIKED_FOR));
        for (BizType type : types.stored()) {
            for (List<Long> items : Chunks.walk(after -> records.unlikedItems(type.like(), after, ITEMS_PER_STEP))) {
                type.byPartition(items, item -> item)
                        .forEach((partition, share) -> unliked.forget(partition, share, old));
                Background.pause(ROOM_FOR_FLUSHES);
            }
        }
    }
}
