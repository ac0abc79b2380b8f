package dev.likes.service.store;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.UserMark;
import dev.likes.service.runtime.threads.Chunks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Marks on users. Each change gives its rows a higher version than any other has, so an instance can read on from where it was. */
public interface UserTable {

    /** One user's mark. The {@code name} is a blocked user's text id, or empty. */
    record Row(long userId, boolean blocked, long tokensFrom, long version, String name) {

        public UserMark mark() {
            return new UserMark(userId, blocked, tokensFrom);
        }
    }

    /** A place in the order of the versions. */
    record After(long version, long userId) {}

    List<Row> rows(Collection<Long> users);

    List<Row> rowsAfter(After place, int limit);

    long lastVersion();

    /** Under {@link Catalog#lock}. */
    void save(List<Row> rows);

    /** Deletes the marks below this version that block nobody. */
    void expire(long version);

    /** Each of these users' marks, which are empty for most. */
    default LongFunction<UserMark> marks(Collection<Long> users) {
        Map<Long, UserMark> marks = rows(users).stream().collect(toMap(Row::userId, Row::mark));
        return user -> marks.getOrDefault(user, UserMark.none(user));
    }

    /** The rows above this version, in their order, some at a time. */
    default Iterable<List<Row>> since(long version) {
        return Chunks.walk(
                new After(version, Long.MAX_VALUE),
                row -> new After(row.version(), row.userId()),
                place -> rowsAfter(place, 10_000));
    }
}
