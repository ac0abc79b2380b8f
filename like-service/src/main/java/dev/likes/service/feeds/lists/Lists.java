package dev.likes.service.feeds.lists;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.KnownLikers;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Pages of a user's likes and of an item's likers, newest first, flushed or not. */
@Component
public class Lists {

    /** Lists that one of the store's threads takes in turn. */
    private static final int ITEMS_PER_READ = 25;

    private final Engine engine;
    private final Records records;
    private final NameTable names;
    private final Pool store;

    Lists(Engine engine, Records records, NameTable names, Pools pools) {
        this.engine = engine;
        this.records = records;
        this.names = names;
        this.store = pools.store();
    }

    /** Some rows of a list, and the cursor for the rest, if there is any. */
    public record Slice<T>(List<T> items, @Nullable String next) {}

    public record LikedItem(String bizId, Instant likedAt) {}

    public record Liker(String userId, Instant likedAt) {}

    public CompletableFuture<Slice<LikedItem>> ofUser(Reaction reaction, long userId, Paging paging) {
        Deadline deadline = Deadline.forRequest();
        LikeList list = LikeList.ofUser(records, names, reaction, userId);
        return engine.unstoredOfUser(reaction.type(), userId, deadline)
                .thenCompose(changes -> store.run(deadline, () -> slice(list, changes, paging, LikedItem::new)));
    }

    public CompletableFuture<Slice<Liker>> ofItem(Reaction reaction, long bizId, Paging paging) {
        Deadline deadline = Deadline.forRequest();
        LikeList list = LikeList.ofItem(records, names, reaction, bizId);
        return engine.unstoredOfItems(reaction.type(), List.of(bizId), deadline)
                .thenCompose(changes -> store.run(deadline, () -> slice(list, changes, paging, Liker::new)));
    }

    /** Up to {@code each} likers of each item: those that the engine has at hand, and else the start of the item's list. */
    public CompletableFuture<Map<Long, List<Listed>>> newestLikers(
            BizType type, List<Long> items, int each, Deadline deadline) {
        return engine.knownLikers(type, items, each, deadline).thenCompose(known -> {
            Map<Long, List<Listed>> all = new ConcurrentHashMap<>(2 * items.size());
            List<Long> missing = new ArrayList<>(0);
            known.forEach((item, likers) -> {
                if (likers instanceof KnownLikers.Found found) {
                    all.put(item, found.rows());
                } else {
                    missing.add(item);
                }
            });
            return Futures.all(
                            Chunks.of(missing, ITEMS_PER_READ),
                            some -> engine.unstoredOfItems(type, some, deadline)
                                    .thenCompose(changes -> store.run(deadline, () -> starts(type, some, changes)))
                                    .thenAccept(starts -> starts.forEach((item, part) -> {
                                        if (known.get(item) instanceof KnownLikers.Missing awaited) {
                                            awaited.keep().accept(part.rows(), part.next() == null);
                                        }
                                        all.put(
                                                item,
                                                part.rows().stream().limit(each).toList());
                                    })))
                    .thenApply(read -> all);
        });
    }

    private Map<Long, LikeList.Part> starts(BizType type, List<Long> items, List<Change> changes) {
        Map<Long, List<Change>> byItem =
                changes.stream().collect(groupingBy(change -> change.key().bizId()));
        return items.stream()
                .collect(toMap(
                        item -> item,
                        item -> LikeList.ofItem(records, names, type.like(), item)
                                .read(byItem.getOrDefault(item, List.of()), Records.After.START, KnownLikers.KEPT)));
    }

    private static <T> Slice<T> slice(
            LikeList list, List<Change> unstored, Paging paging, BiFunction<String, Instant, T> row) {
        LikeList.Part part = list.read(unstored, paging.after(), paging.limit());
        return new Slice<>(
                part.rows().stream()
                        .map(like -> row.apply(like.id().text(), Instant.ofEpochMilli(like.likedAt())))
                        .toList(),
                part.next() == null ? null : Paging.cursorOf(part.next()));
    }
}
