package dev.likes.service.feeds.rankings;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Ranked;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import dev.likes.service.store.Records;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The most liked items of a type. The store has only flushed likes, so the engine's counts are laid over its leaders. */
@Component
public class Rankings {

    private static final int MOST_ITEMS = 100;

    /** Of a type whose leaders are nearly all hidden, no more than this many are looked at. */
    static final int MOST_ROWS = 6400;

    private static final Duration KEPT_FOR = Duration.ofSeconds(1);
    private static final Comparator<Map.Entry<Long, Long>> ORDER = Map.Entry.<Long, Long>comparingByValue()
            .thenComparing(Map.Entry.comparingByKey())
            .reversed();

    private final Engine engine;
    private final Records records;
    private final NameTable names;
    private final Pool store;
    private final AsyncLoadingCache<Subject, List<Ranked>> latest = Caffeine.newBuilder()
            .expireAfterWrite(KEPT_FOR)
            .executor(Runnable::run)
            .buildAsync((subject, unused) -> read(subject, Deadline.forRequest()));

    Rankings(Engine engine, Records records, NameTable names, Pools pools) {
        this.engine = engine;
        this.records = records;
        this.names = names;
        this.store = pools.store();
    }

    private record Subject(Reaction reaction, Audience audience) {}

    /** Up to 100 items, the most liked first. */
    public CompletableFuture<List<Ranked>> top(Reaction reaction, Audience audience) {
        return latest.get(new Subject(reaction, audience));
    }

    private CompletableFuture<List<Ranked>> read(Subject subject, Deadline deadline) {
        Reaction reaction = subject.reaction();
        return engine.leaders(reaction, MOST_ITEMS, deadline)
                .thenCompose(leaders -> rank(subject, leaders.keySet(), MOST_ITEMS, deadline))
                .thenCompose(best -> namesOf(
                                reaction.type(),
                                best.stream().map(Map.Entry::getKey).toList(),
                                deadline)
                        .thenApply(texts -> best.stream()
                                .filter(item -> texts.has(item.getKey()))
                                .map(item -> new Ranked(texts.of(item.getKey()), item.getValue()))
                                .toList()));
    }

    /** Unflushed unlikes and hidden items can push stored leaders down, so it reads on until no unread item could make the list. */
    private CompletableFuture<List<Map.Entry<Long, Long>>> rank(
            Subject subject, Set<Long> leaders, int rows, Deadline deadline) {
        Reaction reaction = subject.reaction();
        return store.run(deadline, () -> records.top(reaction, rows)).thenCompose(stored -> {
            List<LikeKey> keys = Stream.concat(leaders.stream(), stored.stream().map(ItemCount::bizId))
                    .distinct()
                    .map(item -> new LikeKey(item, LikeKey.NO_USER))
                    .toList();
            return engine.read(reaction.type(), keys, deadline).thenCompose(live -> {
                List<Map.Entry<Long, Long>> best = IntStream.range(0, keys.size())
                        .mapToObj(i -> Map.entry(
                                keys.get(i).bizId(),
                                live.get(i)
                                        .seenBy(subject.audience(), reaction.type())
                                        .count(reaction.place())))
                        .filter(item -> item.getValue() > 0)
                        .sorted(ORDER)
                        .limit(MOST_ITEMS)
                        .toList();
                boolean settled = stored.size() < rows
                        || rows >= MOST_ROWS
                        || (best.size() == MOST_ITEMS
                                && best.get(MOST_ITEMS - 1).getValue()
                                        >= stored.get(rows - 1).count());
                return settled ? CompletableFuture.completedFuture(best) : rank(subject, leaders, 4 * rows, deadline);
            });
        });
    }

    /** The name of an item that has only just been liked is not in the store yet. */
    private CompletableFuture<Names> namesOf(BizType type, List<Long> items, Deadline deadline) {
        Supplier<CompletableFuture<Names>> read =
                () -> store.run(deadline, () -> Names.ofItems(names, type, items.stream()));
        return read.get().thenCompose(stored -> {
            Set<Partition> behind = items.stream()
                    .filter(item -> !stored.has(item))
                    .map(type::partitionOf)
                    .collect(toSet());
            return behind.isEmpty()
                    ? CompletableFuture.completedFuture(stored)
                    : engine.flush(behind, deadline).thenCompose(flushed -> read.get());
        });
    }
}
