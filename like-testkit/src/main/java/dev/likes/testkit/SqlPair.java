package dev.likes.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * A MySQL or PostgreSQL primary and the one before it, behind an address that leads to the primary. A new primary starts from a copy
 * of the old one's files. A replica that followed all the time would take a tenth of a fault run's CPU.
 */
public class SqlPair implements SwitchableStore, AutoCloseable {

    private final Path directory;
    private final Function<Path, SqlServer> create;
    private final TcpProxy address;
    private int nodes;
    private volatile SqlServer primary;
    private volatile @Nullable SqlServer former;

    SqlPair(Path directory, Function<Path, SqlServer> create) {
        this.create = create;
        this.directory = directory;
        primary = newNode();
        primary.start();
        address = new TcpProxy(primary.port());
    }

    /** The primary of the moment. */
    @Override
    public Server process() {
        return primary;
    }

    @Override
    public SqlDatabase database(String name) {
        primary.database(name);
        return primary.databaseAt(address.port(), name);
    }

    /** Loses nothing. Open connections stay on the old primary, which runs until the next switchover. */
    @Override
    public void switchOver() {
        dropFormer();
        SqlServer old = primary;
        old.refuseWrites();
        former = old;
        primary = newNode();
        old.copyTo(primary);
        primary.start();
        address.leadTo(primary.port());
    }

    @Override
    public void close() throws IOException {
        address.close();
        dropFormer();
        primary.discard();
    }

    private SqlServer newNode() {
        return create.apply(directory.resolve("node-" + ++nodes));
    }

    private void dropFormer() {
        SqlServer old = former;
        if (old != null) {
            old.discard();
            FileSystemUtils.deleteRecursively(old.directory().toFile());
        }
    }
}
