package dev.likes.service.admin.transfer;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.Backups;
import dev.likes.service.store.BizTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Sends a consistent copy of a store that is one file. The copy is made in the temporary folder first, so a slow reader holds nothing in the store. */
@Component
public class BackupWriter {

    private static final Operations.Limit AT_ONCE = new Operations.Limit(1, "backups");

    private final Optional<Backups> backups;
    private final BizTypes types;
    private final Engine engine;
    private final Operations operations;

    BackupWriter(Optional<Backups> backups, BizTypes types, Engine engine, Operations operations) {
        this.backups = backups;
        this.types = types;
        this.engine = engine;
        this.operations = operations;
    }

    /** Where a copy of this many bytes goes. */
    public interface Target {
        OutputStream open(long bytes) throws IOException;
    }

    public void write(Target target) throws IOException {
        Backups store = backups.orElseThrow(
                () -> new Refusal(Reason.NOT_FOUND, "Only SQLite is backed up here; use your database's own tool"));
        try (var progress = operations.begin("backup", null, "bytes", AT_ONCE);
                FileChannel copy = copyOf(store)) {
            progress.advance(Channels.newInputStream(copy).transferTo(target.open(copy.size())));
        }
    }

    private FileChannel copyOf(Backups store) {
        engine.flush(types.storedPartitions());
        return TemporaryFiles.open(store::copyInto);
    }
}
