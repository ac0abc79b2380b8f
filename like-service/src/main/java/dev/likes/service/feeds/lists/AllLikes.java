package dev.likes.service.feeds.lists;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A user's likes of every type and reaction, newest first, flushed or not. It merges their lists in the reactions that they hold. */
@Component
public class AllLikes {

    /** A list's cursor, and the reaction of the last row, as two of them may share a time and an id. */
    private static final Pattern CURSOR = Pattern.compile("(.+)\\.(-?\\d{1,9})");

    private static final Comparator<Row> NEWEST_FIRST = Comparator.comparing(Row::like, Listed.NEWEST_FIRST)
            .thenComparingInt(row -> row.reaction().recordsId());

    private final BizTypes types;
    private final Engine engine;
    private final Records records;
    private final NameTable names;
    private final Pool store;

    AllLikes(BizTypes types, Engine engine, Records records, NameTable names, Pools pools) {
        this.types = types;
        this.engine = engine;
        this.records = records;
        this.names = names;
        this.store = pools.store();
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record AnyLike(
            String bizType, String bizId, @Nullable String reaction, Instant likedAt) {}

    private record Row(Reaction reaction, Listed like) {}

    public CompletableFuture<Lists.Slice<AnyLike>> of(long userId, int limit, @Nullable String cursor) {
        Matcher parts = CURSOR.matcher(requireNonNullElse(cursor, ""));
        Paging paging = Paging.of(limit, parts.matches() ? parts.group(1) : cursor);
        int lastReaction = parts.matches() ? Integer.parseInt(parts.group(2)) : Integer.MAX_VALUE;
        Deadline deadline = Deadline.forRequest();
        return store.run(deadline, types::stored)
                .thenCompose(all -> engine.unstoredOfUser(BizTypes.partitionsOf(all), userId, deadline)
                        .thenCompose(unstored ->
                                store.run(deadline, () -> page(all, userId, unstored, paging, lastReaction))));
    }

    private Lists.Slice<AnyLike> page(
            List<BizType> all, long userId, Map<Partition, List<Change>> unstored, Paging paging, int lastReaction) {
        Map<Reaction, List<Change>> held = new HashMap<>();
        records.reactionsOf(all, userId).forEach(reaction -> held.put(reaction, new ArrayList<>()));
        unstored.forEach((partition, changes) -> changes.stream()
                .filter(change -> change.rule() == null)
                .forEach(change -> held.computeIfAbsent(
                                new Reaction(partition.type(), change.reaction()), first -> new ArrayList<>())
                        .add(change)));
        List<Row> rows = new ArrayList<>();
        held.forEach((reaction, changes) -> LikeList.ofUser(records, names, reaction, userId)
                .read(
                        changes,
                        reaction.recordsId() > lastReaction ? justBefore(paging.after()) : paging.after(),
                        paging.limit() + 1)
                .rows()
                .forEach(like -> rows.add(new Row(reaction, like))));
        rows.sort(NEWEST_FIRST);
        return new Lists.Slice<>(
                rows.stream()
                        .limit(paging.limit())
                        .map(row -> new AnyLike(
                                row.reaction().type().name(),
                                row.like().id().text(),
                                row.reaction().name(),
                                Instant.ofEpochMilli(row.like().likedAt())))
                        .toList(),
                rows.size() > paging.limit() ? cursorOf(rows.get(paging.limit() - 1)) : null);
    }

    private static Records.After justBefore(Records.After place) {
        return place.id() == Long.MAX_VALUE
                ? new Records.After(place.likedAt() + 1, Long.MIN_VALUE)
                : new Records.After(place.likedAt(), place.id() + 1);
    }

    private static String cursorOf(Row last) {
        return Paging.cursorOf(new Records.After(
                        last.like().likedAt(), last.like().id().number())) + "."
                + last.reaction().recordsId();
    }
}
