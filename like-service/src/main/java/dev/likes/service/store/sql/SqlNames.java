package dev.likes.service.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.NameTable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Inside a transaction of {@link SqlLedger}, these statements join it. */
final class SqlNames implements NameTable, NameTable.Writer {
    private final NameMapper mapper;
    private final Dialect dialect;

    SqlNames(NameMapper mapper, Dialect dialect) {
        this.dialect = dialect;
        this.mapper = mapper;
    }

    @Override
    public Map<Long, Name> names(int scope, Collection<Long> ids) {
        return SqlRecords.inChunks(ids, chunk -> mapper.find(scope, SqlValues.list(chunk)))
                .collect(toMap(NameMapper.Row::id, row -> new Name(new String(row.name(), UTF_8), row.doomed())));
    }

    @Override
    public void markForDeletion(long userId, String token) {
        mapper.doom(USERS, userId, token);
    }

    @Override
    public void deleteIfMarked(long userId, String token) {
        mapper.deleteIfDoomed(USERS, userId, token);
    }

    /** In key order, so that flushes which bring the same users do not deadlock. */
    @Override
    public void saveNames(int scope, Map<Long, String> names) {
        Chunks.of(List.copyOf(new TreeMap<>(names).entrySet()), SqlRecords.KEYS_PER_STATEMENT)
                .forEach(chunk -> mapper.save(SqlValues.names(dialect, scope, chunk)));
    }

    @Override
    public void deleteName(int scope, long id) {
        mapper.delete(scope, id);
    }
}
