package dev.likes.service.browse;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Lookup;
import dev.likes.service.cache.Lookups;
import dev.likes.service.cache.Residents;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.ids.Names;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Ranked;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import dev.likes.service.store.StoreBulkhead;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The most liked items of a type. Redis has only resident items and the store only flushed likes, so it takes both. */
@Component
class Rankings {

    private static final Duration KEPT_FOR = Duration.ofSeconds(1);
    private static final Comparator<Map.Entry<Long, Long>> ORDER = Map.Entry.<Long, Long>comparingByValue()
            .thenComparing(Map.Entry.comparingByKey())
            .reversed();

    private final Records records;
    private final NameTable.Reader names;
    private final FlushCoordinator flushes;
    private final Residents residents;
    private final Lookups lookups;
    private final Recoveries recoveries;
    private final StoreBulkhead bulkhead;
    private final Map<BizType, Ranking> latest = new ConcurrentHashMap<>();
    /** Redis and the store are waited for in turn, so that a 503 names the one that is silent. */
    private final Batcher<BizType, Boolean, Map<Long, Long>> cachedLeaders =
            Batcher.sharing("ranking-cache", (type, asked) -> leadersInCache(type));

    private final Batcher<BizType, Map<Long, Long>, List<Ranked>> refreshes =
            Batcher.sharing("ranking", (type, cached) -> refresh(type, cached.get(cached.size() - 1)));

    Rankings(
            Records records,
            NameTable names,
            FlushCoordinator flushes,
            Residents residents,
            Lookups lookups,
            Recoveries recoveries,
            StoreBulkhead bulkhead) {
        this.records = records;
        this.names = names.reader();
        this.flushes = flushes;
        this.residents = residents;
        this.lookups = lookups;
        this.recoveries = recoveries;
        this.bulkhead = bulkhead;
    }

    private record Ranking(List<Ranked> items, Deadline stale) {}

    List<Ranked> top(BizType type, int limit) {
        List<Ranked> items = fresh(type);
        if (items == null) {
            Deadline deadline = Deadline.forRequest();
            items = recoveries.retrying(deadline, () -> {
                Map<Long, Long> cached = deadline.awaitRedis(cachedLeaders.submit(type, true));
                return bulkhead.await(deadline, () -> refreshes.submit(type, cached));
            });
        }
        return items.subList(0, Math.min(limit, items.size()));
    }

    private @Nullable List<Ranked> fresh(BizType type) {
        Ranking ranking = latest.get(type);
        return ranking == null || ranking.stale().passed() ? null : ranking.items();
    }

    private Map<Long, Long> leadersInCache(BizType type) {
        Map<Long, Long> counts = new HashMap<>();
        type.allPartitions().forEach(partition -> counts.putAll(residents.top(partition, Paging.MAX_LIMIT)));
        return counts;
    }

    private List<Ranked> refresh(BizType type, Map<Long, Long> cached) {
        List<Ranked> items = fresh(type);
        if (items == null) {
            Deadline stale = Deadline.in(KEPT_FOR);
            List<Map.Entry<Long, Long>> best = rank(type, cached);
            Names texts = namesOf(type, best.stream().map(Map.Entry::getKey).toList());
            items = best.stream()
                    .filter(item -> texts.has(item.getKey()))
                    .map(item -> new Ranked(texts.of(item.getKey()), item.getValue()))
                    .toList();
            latest.put(type, new Ranking(items, stale));
        }
        return items;
    }

    /** The name of an item that has only just been liked is still in the journal. */
    private Names namesOf(BizType type, List<Long> items) {
        Names stored = Names.ofItems(names, type, items.stream());
        List<Partition> behind = items.stream()
                .filter(item -> !stored.has(item))
                .map(type::partitionOf)
                .distinct()
                .toList();
        if (behind.isEmpty()) {
            return stored;
        }
        flushes.flush(behind, Deadline.forRequest());
        return Names.ofItems(names, type, items.stream());
    }

    /** Unflushed unlikes can push stored leaders down, so it reads on until no unread item could make the list. */
    private List<Map.Entry<Long, Long>> rank(BizType type, Map<Long, Long> cached) {
        Map<Long, Long> counts = new HashMap<>(cached);
        for (int rows = Paging.MAX_LIMIT; ; rows *= 4) {
            List<ItemCount> stored = records.top(type, rows);
            type.byPartition(stored, ItemCount::bizId)
                    .forEach((partition, share) -> counts.putAll(liveOrStored(partition, share)));
            List<Map.Entry<Long, Long>> best = counts.entrySet().stream()
                    .filter(item -> item.getValue() > 0)
                    .sorted(ORDER)
                    .limit(Paging.MAX_LIMIT)
                    .toList();
            if (stored.size() < rows
                    || (best.size() == Paging.MAX_LIMIT
                            && best.get(best.size() - 1).getValue()
                                    >= stored.get(rows - 1).count())) {
                return best;
            }
        }
    }

    private Map<Long, Long> liveOrStored(Partition partition, List<ItemCount> stored) {
        List<Lookup> live = lookups.read(
                partition,
                stored.stream()
                        .map(item -> new LikeKey(item.bizId(), LikeKey.NO_USER))
                        .toList());
        return IntStream.range(0, stored.size())
                .boxed()
                .collect(toMap(
                        i -> stored.get(i).bizId(),
                        i -> live.get(i).hasCount()
                                ? live.get(i).count()
                                : stored.get(i).count()));
    }
}
