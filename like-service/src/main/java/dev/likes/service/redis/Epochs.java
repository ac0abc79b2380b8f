package dev.likes.service.redis;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The recovery's side of Redis: closing a partition, reading what is left in it, and opening it in a new epoch. */
@Component
public class Epochs {
    private static final long EPOCHS = 1_000_000_000_000L;

    private final Scripts scripts;
    private final ServerNames servers;
    private final ServerProbe probe;
    private final SecureRandom random = new SecureRandom();

    Epochs(Scripts scripts, ServerNames servers, ServerProbe probe) {
        this.probe = probe;
        this.scripts = scripts;
        this.servers = servers;
    }

    /**
     * The changes after the store's checkpoint. It closes the partition first if Redis does not continue from that
     * epoch and checkpoint, or if {@code closeBecause} is given. One that is closed already keeps its next epoch, so
     * that instances which recover it at the same time work together.
     */
    public JournalBatch readOrClose(
            Partition partition, long epoch, Checkpoint checkpoint, @Nullable String closeBecause) {
        Keys keys = scripts.keys(partition, epoch);
        servers.refresh(keys);
        Reply reply = scripts.runIn(
                epoch,
                Script.JOURNAL,
                partition,
                call -> call.arg(checkpoint.toString())
                        .arg(JournalBatch.SIZE)
                        .arg(requireNonNullElse(closeBecause, "")));
        String reason = reply.text();
        if (reply.hasNext()) {
            return JournalBatch.of(reason, reply, checkpoint);
        }
        Reply closed = scripts.runIn(
                epoch,
                Script.CLOSE,
                partition,
                call -> call.arg(random.nextLong(1, EPOCHS)).arg(reason));
        servers.share(keys, closed.text());
        return readOrClose(partition, epoch, checkpoint, null);
    }

    /** Opens a closed partition with an empty cache, if it still waits for this epoch. */
    public boolean open(Partition partition, long epoch, Checkpoint checkpoint) {
        probe.inspect(partition, epoch);
        return scripts.runIn(
                        epoch,
                        Script.OPEN,
                        partition,
                        call -> call.arg(checkpoint.millis()).arg(checkpoint.sequence()))
                .flag();
    }

    /** Lets this instance use a partition that it has found to continue the store. */
    public void trust(Partition partition, long epoch) {
        probe.inspect(partition, epoch);
        scripts.trust(partition, epoch);
    }

    /** Makes every partition count as closed on this instance, until it has been checked again. */
    public void distrustAll() {
        scripts.distrustAll();
    }
}
