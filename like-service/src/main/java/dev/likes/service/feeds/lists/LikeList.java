package dev.likes.service.feeds.lists;

import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import dev.likes.service.store.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's likes or an item's likers: the store's rows, with the unflushed changes laid over them. A like has the same time
 * before and after its flush, so a place in the list holds across one.
 *
 * @param reaction the id of the one that it lists
 * @param stored reads some of the store's rows after a place
 * @param subjectOf the id that a row shows, with its name where a change has brought one
 * @param named reads the other names
 */
record LikeList(
        int reaction,
        BiFunction<Records.After, Integer, List<Like>> stored,
        BiFunction<LikeKey, LikeNames, Id> subjectOf,
        Function<Stream<Long>, Names> named) {

    private static final int MOST_ROWS_PER_READ = 2000;

    static LikeList ofUser(Records records, NameTable names, Reaction reaction, long userId) {
        return new LikeList(
                reaction.id(),
                (after, rows) -> records.likesOfUser(reaction, userId, after, rows),
                (key, texts) -> new Id(key.bizId(), texts.item()),
                items -> Names.ofItems(names, reaction.type(), items));
    }

    static LikeList ofItem(Records records, NameTable names, Reaction reaction, long bizId) {
        return new LikeList(
                reaction.id(),
                (after, rows) -> records.likersOfItem(reaction, bizId, after, rows),
                (key, texts) -> new Id(key.userId(), texts.user()),
                users -> Names.ofUsers(names, users));
    }

    /** Some rows, and the place after them if more follow. */
    record Part(List<Listed> rows, Records.@Nullable After next) {}

    Part read(List<Change> unflushed, Records.After after, int limit) {
        // One row more tells whether another page follows.
        List<Listed> rows = merged(unflushed, after, limit + 1);
        Records.After next = rows.size() > limit ? placeOf(rows.get(limit - 1)) : null;
        Names texts = named.apply(
                rows.stream().map(Listed::id).filter(id -> id.name() == null).map(Id::number));
        return new Part(
                rows.stream()
                        .limit(limit)
                        .filter(row ->
                                row.id().name() != null || texts.has(row.id().number()))
                        .map(row -> row.id().name() != null
                                ? row
                                : new Listed(texts.idOf(row.id().number()), row.likedAt()))
                        .toList(),
                next);
    }

    /** The last change of a like decides it, whether or not the store has that change by now. */
    private List<Listed> merged(List<Change> unflushed, Records.After after, int wanted) {
        Map<LikeKey, Change> last = new HashMap<>();
        unflushed.stream()
                .filter(change -> change.reaction() == reaction)
                .forEach(change -> last.put(change.key(), change));
        var start = new Listed(Id.of(after.id()), after.likedAt());
        var rows = new TreeSet<>(Listed.NEWEST_FIRST);
        for (Change change : last.values()) {
            var row = new Listed(subjectOf.apply(change.key(), change.names()), change.at());
            if (change.liked() && Listed.NEWEST_FIRST.compare(row, start) > 0) {
                addWithin(wanted, rows, row);
            }
        }
        Records.After from = after;
        for (int size = wanted; ; size = Math.min(MOST_ROWS_PER_READ, 4 * size)) {
            List<Like> likes = stored.apply(from, size);
            likes.stream()
                    .filter(like -> !last.containsKey(like.key()))
                    .forEach(like -> addWithin(wanted, rows, rowOf(like)));
            if (likes.size() < size
                    || (rows.size() == wanted
                            && Listed.NEWEST_FIRST.compare(rows.last(), rowOf(likes.get(size - 1))) <= 0)) {
                return List.copyOf(rows);
            }
            from = placeOf(rowOf(likes.get(size - 1)));
        }
    }

    private Listed rowOf(Like like) {
        return new Listed(subjectOf.apply(like.key(), LikeNames.NONE), like.likedAt());
    }

    private static void addWithin(int most, NavigableSet<Listed> rows, Listed row) {
        rows.add(row);
        if (rows.size() > most) {
            rows.pollLast();
        }
    }

    private static Records.After placeOf(Listed row) {
        return new Records.After(row.likedAt(), row.id().number());
    }
}
