package dev.likes.testkit;

import java.nio.file.Path;
import java.util.Map;

/** A SQLite file, which a test opens beside the service. */
public final class SqliteDatabase extends SqlDatabase {

    private final Path file;

    public SqliteDatabase(Path file) {
        super("jdbc:sqlite:" + file + "?busy_timeout=30000", "");
        this.file = file;
    }

    public Path file() {
        return file;
    }

    /** With Redis and the broker on, as they are on any other store. */
    @Override
    public Map<String, String> settings() {
        return Map.of(
                "likes.store",
                "sqlite",
                "likes.sqlite.file",
                file.toString(),
                "likes.redis.enabled",
                "true",
                "likes.rabbitmq.enabled",
                "true");
    }

    @Override
    public long rowsRead() {
        throw new UnsupportedOperationException("SQLite tells only the connection that has read them");
    }

    @Override
    String textOf(String column) {
        return "CAST(" + column + " AS TEXT)";
    }

    @Override
    String onConflict(String key) {
        return "ON CONFLICT (" + key + ") DO UPDATE SET";
    }

    @Override
    String tables() {
        return "SELECT name FROM sqlite_schema";
    }

    @Override
    String insertsOwnIds() {
        return "";
    }
}
