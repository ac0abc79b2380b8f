package dev.likes.service.feeds.lists;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Items;
import dev.likes.service.engine.KnownLikers;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Reactions;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Pages of a user's likes and of an item's likers, newest first, flushed or not. */
@Component
public class Lists {

    /** Lists that one of the store's threads takes in turn. */
    private static final int ITEMS_PER_READ = 25;

    private final Engine engine;
    private final Items seen;
    private final ItemTable rules;
    private final Records records;
    private final NameTable names;
    private final Pool store;

    Lists(Engine engine, Items seen, ItemTable rules, Records records, NameTable names, Pools pools) {
        this.engine = engine;
        this.seen = seen;
        this.rules = rules;
        this.records = records;
        this.names = names;
        this.store = pools.store();
    }

    /** Some rows of a list, and the cursor for the rest, if there is any. */
    public record Slice<T>(List<T> items, @Nullable String next) {}

    public record LikedItem(String bizId, Instant likedAt) {}

    public record Liker(String userId, Instant likedAt) {}

    public CompletableFuture<Slice<LikedItem>> ofUser(
            Reaction reaction, long userId, Paging paging, Audience audience) {
        Deadline deadline = Deadline.forRequest();
        LikeList list = LikeList.ofUser(records, names, reaction, userId);
        return engine.unstoredOfUser(reaction.type(), userId, deadline)
                .thenCompose(changes -> store.run(deadline, () -> {
                    LikeList.Part part = list.read(changes, paging.after(), paging.limit());
                    return slice(
                            audience == Audience.PUBLIC ? withoutHidden(reaction.type(), part) : part, LikedItem::new);
                }));
    }

    public CompletableFuture<Slice<Liker>> ofItem(Reaction reaction, Id item, Paging paging, Audience audience) {
        Deadline deadline = Deadline.forRequest();
        return seen.read(reaction.type(), List.of(item), LikeKey.NO_USER, audience, deadline)
                .thenCompose(found -> {
                    if (!audience.sees(reaction.type(), found.statuses().get(0).rule())) {
                        return CompletableFuture.completedFuture(new Slice<>(List.of(), null));
                    }
                    long bizId = found.items().get(0).number();
                    LikeList list = LikeList.ofItem(records, names, reaction, bizId);
                    return engine.unstoredOfItems(reaction.type(), List.of(bizId), deadline)
                            .thenCompose(changes -> store.run(
                                    deadline,
                                    () -> slice(list.read(changes, paging.after(), paging.limit()), Liker::new)));
                });
    }

    /** Up to {@code each} users of each item: the likers that the engine has at hand, and else the start of the item's list. */
    public CompletableFuture<Map<Long, List<Listed>>> newestLikers(
            Reaction reaction, List<Long> items, int each, Deadline deadline) {
        BizType type = reaction.type();
        CompletableFuture<Map<Long, KnownLikers>> atHand = reaction.id() == Reactions.FIRST
                ? engine.knownLikers(type, items, each, deadline)
                : CompletableFuture.completedFuture(Map.of());
        return atHand.thenCompose(known -> {
            Map<Long, List<Listed>> all = new ConcurrentHashMap<>(2 * items.size());
            List<Long> missing = new ArrayList<>(0);
            items.forEach(item -> {
                if (known.get(item) instanceof KnownLikers.Found found) {
                    all.put(item, found.rows());
                } else {
                    missing.add(item);
                }
            });
            return Futures.all(
                            Chunks.of(missing, ITEMS_PER_READ),
                            some -> engine.unstoredOfItems(type, some, deadline)
                                    .thenCompose(changes -> store.run(deadline, () -> starts(reaction, some, changes)))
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

    private Map<Long, LikeList.Part> starts(Reaction reaction, List<Long> items, List<Change> changes) {
        Map<Long, List<Change>> byItem =
                changes.stream().collect(groupingBy(change -> change.key().bizId()));
        return items.stream()
                .collect(toMap(
                        item -> item,
                        item -> LikeList.ofItem(records, names, reaction, item)
                                .read(byItem.getOrDefault(item, List.of()), Records.After.START, KnownLikers.KEPT)));
    }

    private LikeList.Part withoutHidden(BizType type, LikeList.Part part) {
        LongFunction<ItemRule> ruleOf = rules.rules(
                type, part.rows().stream().map(row -> row.id().number()).toList());
        return new LikeList.Part(
                part.rows().stream()
                        .filter(row ->
                                Audience.PUBLIC.sees(type, ruleOf.apply(row.id().number())))
                        .toList(),
                part.next());
    }

    private static <T> Slice<T> slice(LikeList.Part part, BiFunction<String, Instant, T> row) {
        return new Slice<>(
                part.rows().stream()
                        .map(like -> row.apply(like.id().text(), Instant.ofEpochMilli(like.likedAt())))
                        .toList(),
                part.next() == null ? null : Paging.cursorOf(part.next()));
    }
}
