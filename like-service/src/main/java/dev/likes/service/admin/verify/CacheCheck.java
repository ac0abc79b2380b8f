package dev.likes.service.admin.verify;

import static java.util.Objects.requireNonNull;

import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.redis.Residents;
import dev.likes.service.runtime.settings.RedisSettings;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.PageReader;
import dev.likes.service.store.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.context.annotation.Conditional;
import org.springframework.stereotype.Component;

/** Compares Redis with the store, for the items that have nothing unflushed and do not change while it looks. */
@Component
@Conditional(RedisSettings.Enabled.class)
class CacheCheck {

    private final Residents residents;
    private final Records records;

    private final Recoveries recoveries;

    CacheCheck(Residents residents, Records records, Recoveries recoveries) {
        this.recoveries = recoveries;
        this.residents = residents;
        this.records = records;
    }

    /** Gives the partition's resident items, some at a time. */
    void scan(Partition partition, Consumer<List<Long>> items) {
        residents.scan(partition, items);
    }

    void reset(Partition partition) {
        Futures.await(recoveries.resetCache(partition));
    }

    /** At most one mismatch for each item. */
    List<Mismatch> check(Partition partition, Reaction reaction, List<Long> items) {
        List<Residents.Settled> before = residents.settled(partition, reaction.place(), items);
        List<Long> settled = before.stream().map(Residents.Settled::bizId).toList();
        Map<Long, Mismatch> found = new HashMap<>();

        Map<Long, ItemCount> counts = records.counts(reaction, settled);
        for (Residents.Settled item : before) {
            long stored = counts.getOrDefault(item.bizId(), ItemCount.none(item.bizId()))
                    .count();
            if (item.hasCount() && item.count() != stored) {
                found.put(
                        item.bizId(),
                        new Mismatch(
                                "cached-count",
                                item.bizId(),
                                "Redis has the count " + item.count() + ", but the store has " + stored));
            }
        }
        residents.leaves(
                partition, reaction.place(), settled.stream().map(Page::root).toList(), leaves -> {
                    Map<Page, List<Long>> stored = new PageReader(records, reaction).read(leaves.keySet());
                    leaves.forEach((page, users) -> {
                        List<Long> expected = stored.get(page);
                        if (expected == null || !users.equals(Set.copyOf(expected))) {
                            found.putIfAbsent(
                                    page.bizId(),
                                    new Mismatch(
                                            "cached-page",
                                            page.bizId(),
                                            "A page in Redis has other users than the records"));
                        }
                    });
                });

        Set<Residents.Settled> after = Set.copyOf(residents.settled(partition, reaction.place(), found.keySet()));
        return before.stream()
                .filter(after::contains)
                .map(item -> requireNonNull(found.get(item.bizId())))
                .toList();
    }
}
