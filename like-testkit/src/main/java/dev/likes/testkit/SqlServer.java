package dev.likes.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A MySQL or PostgreSQL server, with what a {@link SqlPair} needs to replace it by a copy. */
public abstract class SqlServer extends Server implements StoreServer {

    SqlServer(Path directory) {
        super(directory, Ports.free());
    }

    @Override
    public abstract SqlDatabase database(String name);

    /** The database as it is reached through another port. */
    abstract SqlDatabase databaseAt(int port, String name);

    /** Nothing commits a write after this has returned. Idle connections stay open. */
    abstract void refuseWrites();

    /** The files in the data directory that a copy must not inherit. */
    abstract List<String> filesOfThisRun();

    @Override
    public Server process() {
        return this;
    }

    /** Ends a server whose data is no longer needed. */
    void discard() {
        kill();
    }

    /** Gives a server that has never run its files, as a crash would leave them now. */
    void copyTo(SqlServer other) {
        pause();
        try {
            // Java's own copy fails on a socket, and does not keep the owner.
            Child.run(
                    other.log(),
                    List.of("cp", "-Rp", data().toString(), other.data().toString()));
        } finally {
            resume();
        }
        filesOfThisRun()
                .forEach(file -> Waiting.unchecked(
                        () -> Files.deleteIfExists(other.data().resolve(file))));
    }

    Path data() {
        return directory().resolve("data");
    }
}
