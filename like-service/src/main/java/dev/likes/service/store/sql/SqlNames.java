package dev.likes.service.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.store.NameTable;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** The names, whose literals depend on the dialect. */
record SqlNames(NameMapper mapper, Dialect dialect) implements NameTable.Writer {

    @Override
    public Map<Long, Name> names(int scope, Collection<Long> ids) {
        return SqlValues.inChunks(ids, chunk -> mapper.find(scope, SqlValues.list(chunk)))
                .collect(toMap(NameMapper.Row::id, row -> new Name(new String(row.name(), UTF_8), row.marked())));
    }

    @Override
    public void markForDeletion(long userId, String token) {
        mapper.mark(USERS, userId, token);
    }

    @Override
    public void deleteIfMarked(long userId, String token) {
        mapper.deleteIfMarked(USERS, userId, token);
    }

    /** In key order, so that flushes which bring the same users do not deadlock. */
    @Override
    public void saveNames(int scope, Map<Long, String> names) {
        SqlValues.chunks(new TreeMap<>(names).entrySet())
                .forEach(chunk -> mapper.save(SqlValues.names(dialect, scope, chunk)));
    }

    @Override
    public void deleteName(int scope, long id) {
        mapper.delete(scope, id);
    }
}
