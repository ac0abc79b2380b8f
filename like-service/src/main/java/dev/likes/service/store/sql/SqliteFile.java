package dev.likes.service.store.sql;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/** The store's file, and the lock beside it that keeps a second process out. The system frees that lock when its process dies. */
final class SqliteFile implements AutoCloseable {

    private final Path path;
    private final FileChannel lock;

    SqliteFile(String name) {
        try {
            this.path = created(Path.of(name).toAbsolutePath()).toRealPath();
            // Not the file itself: closing any handle on that would drop SQLite's own locks.
            this.lock = FileChannel.open(Path.of(path + "-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!takeLock()) {
                lock.close();
                throw new FailureAnalyzedException(
                        "Another like-service is using " + path,
                        "SQLite is for one instance: stop that one, or change likes.sqlite.file");
            }
        } catch (IOException failure) {
            throw new FailureAnalyzedException(
                    "SQLite's file cannot be written (" + failure + ")",
                    "Name one in a folder that exists and is writable, in likes.sqlite.file");
        }
    }

    /** As a URI, so that no character of its name is taken for an option. */
    String url() {
        return "jdbc:sqlite:" + path.toUri();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** It holds who likes what, and the key of visitors' tokens, so a new one is its owner's alone. */
    private static Path created(Path file) throws IOException {
        if (Files.notExists(file)) {
            var rights = Files.getFileAttributeView(Files.createFile(file), PosixFileAttributeView.class);
            if (rights != null) {
                rights.setPermissions(PosixFilePermissions.fromString("rw-------"));
            }
        }
        return file;
    }

    private boolean takeLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }
}
