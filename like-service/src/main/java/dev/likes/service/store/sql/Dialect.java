package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import dev.likes.service.runtime.settings.LikeSettings;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What differs between the SQL databases, apart from whole statements. */
enum Dialect {
    MYSQL(
            "MySQL",
            "FORCE INDEX (%s)",
            Map.of(
                    "div",
                    "DIV",
                    "inThisOrder",
                    "STRAIGHT_JOIN",
                    "forUpdate",
                    "FOR UPDATE",
                    "bytewise",
                    "",
                    "now",
                    "(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000)"),
            Map.of("connectTimeout", "2000", "socketTimeout", "60000", "useLocalSessionState", "true")) {

        /** A wait for a lock is short, and repeated. */
        @Override
        void setUpSessions(HikariDataSource pool) {
            pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
            pool.setConnectionInitSql(
                    requireNonNullElse(
                            pool.getConnectionInitSql(),
                            "SET SESSION wait_timeout = 60, net_read_timeout = 12, net_write_timeout = 12, innodb_lock_wait_timeout = 1"));
        }

        /** An idle connection of the pool is silent for longer, so the limit ends with the transaction. */
        @Override
        void limitSilence(JdbcTemplate jdbc) {
            jdbc.execute("SET SESSION wait_timeout = 12");
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCompletion(int status) {
                    if (status != STATUS_UNKNOWN) {
                        jdbc.execute("SET SESSION wait_timeout = 60");
                    }
                }
            });
        }

        @Override
        void beginSnapshot(JdbcTemplate jdbc) {
            jdbc.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        }

        /** ER_OPTION_PREVENTS_STATEMENT and ER_READ_ONLY_MODE. */
        @Override
        boolean isReadOnly(SQLException failure) {
            return failure.getErrorCode() == 1290 || failure.getErrorCode() == 1836;
        }
    },

    /** Its sessions may be a pooler's, so all settings are {@link PostgresTransactions}', and no statement is prepared by name. */
    POSTGRESQL(
            "PostgreSQL",
            "",
            Map.of(
                    "div",
                    "/",
                    "forUpdate",
                    "FOR UPDATE",
                    "bytewise",
                    "COLLATE \"C\"",
                    "now",
                    "(EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::bigint"),
            Map.of(
                    "connectTimeout",
                    "2",
                    "socketTimeout",
                    "60",
                    "ApplicationName",
                    "like-service",
                    "prepareThreshold",
                    "0")) {

        @Override
        boolean isReadOnly(SQLException failure) {
            return "25006".equals(failure.getSQLState());
        }

        @Override
        String bytes(byte[] value) {
            return "decode('" + HexFormat.of().formatHex(value) + "','hex')";
        }
    },

    /** A commit is on the disk before it returns, and what is deleted is overwritten. {@link SqliteTransactions} has the one writer's lock. */
    SQLITE(
            "SQLite",
            "",
            Map.of(
                    "div",
                    "/",
                    "inThisOrder",
                    "CROSS JOIN",
                    "forUpdate",
                    "",
                    "bytewise",
                    "",
                    "now",
                    "CAST(unixepoch('subsec') * 1000 AS INTEGER)"),
            Map.of(
                    "journal_mode",
                    "WAL",
                    "synchronous",
                    "FULL",
                    "secure_delete",
                    "true",
                    "busy_timeout",
                    "1000",
                    "journal_size_limit",
                    "67108864"));

    /** The {@code databaseId}s of the mappers' statements. One without any is for the databases that have none of their own. */
    static final String MY = "MySQL";

    static final String PG = "PostgreSQL";
    static final String LITE = "SQLite";

    /**
     * Begins a PostgreSQL query that looks each of the <code>${items}</code> up by itself, as {@code item}. Given an {@code IN} list
     * and stale statistics, versions before 17 may read the whole type instead. {@link #EACH_END} ends it.
     */
    static final String EACH = "SELECT r.* FROM unnest(ARRAY[${items}]) item, LATERAL (";

    static final String EACH_END = " OFFSET 0) r";

    private final String product;

    @SuppressWarnings("ImmutableEnumChecker") // never changed
    private final Map<String, String> words;

    @SuppressWarnings("ImmutableEnumChecker") // from Map.of
    private final Map<String, String> driverOptions;

    Dialect(String product, String indexHint, Map<String, String> words, Map<String, String> driverOptions) {
        this.product = product;
        this.words = new HashMap<>(words);
        Map.of(
                        "byKey",
                        "PRIMARY",
                        "byItem",
                        "by_item",
                        "byCount",
                        "by_count",
                        "byDestination",
                        "by_destination",
                        "byOwner",
                        "by_owner",
                        "byVersion",
                        "by_version")
                .forEach((word, index) -> this.words.put(word, indexHint.formatted(index)));

        this.driverOptions = driverOptions;
    }

    static Dialect of(Environment environment) {
        return switch (LikeSettings.Store.in(environment)) {
            case POSTGRESQL -> POSTGRESQL;
            case SQLITE -> SQLITE;
            case MYSQL, MONGODB -> MYSQL;
        };
    }

    /**
     * For the current transaction. An instance whose host vanishes keeps its lock until the database drops the silent
     * connection. A live flush is silent only while it waits for Redis.
     */
    void limitSilence(JdbcTemplate jdbc) {}

    void setUpSessions(HikariDataSource pool) {}

    /** Before a transaction's first read. */
    void beginSnapshot(JdbcTemplate jdbc) {}

    /** Whether a write failed because the server is no longer the primary. */
    boolean isReadOnly(SQLException failure) {
        return false;
    }

    /** A literal of these bytes. */
    String bytes(byte[] value) {
        return "x'" + HexFormat.of().formatHex(value) + "'";
    }

    String product() {
        return product;
    }

    String urlStart() {
        return "jdbc:" + name().toLowerCase(Locale.ROOT) + ":";
    }

    /** What the mappers' <code>${words}</code> stand for. */
    Map<String, String> words() {
        return words;
    }

    Map<String, String> driverOptions() {
        return driverOptions;
    }
}
