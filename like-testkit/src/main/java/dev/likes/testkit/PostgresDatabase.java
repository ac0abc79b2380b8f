package dev.likes.testkit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A PostgreSQL database. */
public final class PostgresDatabase extends SqlDatabase {

    private static final String OTHER_SESSIONS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
            + " AND backend_type = 'client backend' AND pid <> pg_backend_pid()";

    PostgresDatabase(String url) {
        super(url, PostgresServer.USER);
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(super.settings());
        settings.put("likes.store", "postgresql");
        return settings;
    }

    /**
     * Rows and index entries of the tables that grow with the likes. An answer can take ten seconds, in which a service
     * polls its small tables many times.
     */
    @Override
    public long rowsRead() {
        awaitStatistics();
        String large = " WHERE relname IN ('like_record', 'like_count', 'like_name', 'like_trend')";
        return query("SELECT seq_tup_read FROM pg_stat_user_tables" + large
                        + " UNION ALL SELECT idx_tup_read FROM pg_stat_user_indexes" + large)
                .stream()
                .mapToLong(row -> Long.parseLong(row.get(0)))
                .sum();
    }

    /**
     * A session publishes its statistics when it becomes idle, unless it did so less than a second before, and then
     * again after ten idle seconds. No other session can make it do so sooner.
     */
    private void awaitStatistics() {
        String now = query("SELECT now()").get(0).get(0);
        String unpublished = OTHER_SESSIONS + " AND (state <> 'idle' OR state_change BETWEEN now() - interval '10.5 s'"
                + " AND timestamptz '" + now + "' + interval '1.1 s')";
        Set<List<String>> awaited = new HashSet<>(query(unpublished));
        Waiting.until("the sessions' statistics", () -> {
            awaited.retainAll(query(unpublished));
            return awaited.isEmpty();
        });
    }

    @Override
    String textOf(String column) {
        return "convert_from(" + column + ", 'UTF8')";
    }

    @Override
    String onConflict(String key) {
        return "ON CONFLICT (" + key + ") DO UPDATE SET";
    }

    @Override
    String tables() {
        return "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()";
    }

    @Override
    String insertsOwnIds() {
        return " OVERRIDING SYSTEM VALUE";
    }
}
