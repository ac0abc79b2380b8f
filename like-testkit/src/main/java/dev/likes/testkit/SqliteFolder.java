package dev.likes.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** A folder of SQLite files, where another store has a server. */
public record SqliteFolder(Path directory) implements StoreServer {

    @Override
    public Server process() {
        throw new IllegalStateException("SQLite has no server to stop");
    }

    @Override
    public SqliteDatabase database(String name) {
        return new SqliteDatabase(Waiting.unchecked(() -> Files.createDirectories(directory))
                .toAbsolutePath()
                .resolve(name + ".db"));
    }
}
