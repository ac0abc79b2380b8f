package dev.likes.service.redis;

import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The flush's side of Redis: reading and trimming the journal of an open partition, and its figures. */
@Component
public class Journal {
    /** How long a flushed entry stays, so that a flush leaves no gap for a reader that is in use. */
    private static final Duration KEPT_FOR = Duration.ofSeconds(2);

    private final Scripts scripts;
    private final ActivePartitions active;
    private final RedisCalls redis;
    private final ServerProbe probe;

    Journal(Scripts scripts, RedisCalls redis, ServerProbe probe, ActivePartitions active) {
        this.probe = probe;
        this.active = active;
        this.scripts = scripts;
        this.redis = redis;
    }

    /** The next changes. It throws {@link PartitionClosed} unless Redis continues from the store's epoch and checkpoint. */
    public JournalBatch read(Partition partition, long epoch, Checkpoint checkpoint) {
        scripts.requireTrusted(partition);
        Reply reply = scripts.runIn(
                epoch,
                Script.JOURNAL,
                partition,
                call -> call.arg(checkpoint.toString()).arg(JournalBatch.SIZE).arg(""));
        String closedBecause = reply.text();
        if (!closedBecause.isEmpty()) {
            throw new PartitionClosed(partition);
        }
        return JournalBatch.of(closedBecause, reply, checkpoint);
    }

    /** Notes a committed checkpoint, and drops the entries before it that are old enough. */
    public void trim(Partition partition, long epoch, Checkpoint checkpoint, boolean storedAny) {
        if (storedAny) {
            // So that the housekeeper drops the rest.
            active.add(partition);
        }
        unlessReadOnly(() -> scripts.runIn(
                epoch,
                Script.TRIM,
                partition,
                call -> call.clicks()
                        .arg(KEPT_FOR.toMillis())
                        .arg(checkpoint.millis())
                        .arg(checkpoint.sequence())));
    }

    /** Drops the flushed entries that have grown old since, and has the partition looked at again. */
    public void tidy(Partition partition) {
        active.add(partition);
        unlessReadOnly(
                () -> scripts.run(Script.TRIM, partition, call -> call.clicks().arg(KEPT_FOR.toMillis())));
    }

    /** Tells every instance that the scheduler has just flushed this partition. */
    public void markScheduled(Partition partition) {
        unlessReadOnly(() -> scripts.run(Script.SCHEDULED, partition, call -> {}));
    }

    public PartitionStats inspect(Partition partition) {
        Reply reply = scripts.run(Script.INSPECT, partition, call -> {});
        return PartitionStats.of(reply, probe.inspect(partition, reply.epoch()));
    }

    /** How many changes the partition has taken in its epoch. It costs Redis one command. */
    public long accepted(Partition partition) {
        String meta = scripts.metaOf(partition);
        return Long.parseLong(redis.fields(meta, List.of("accepted")).getOrDefault("accepted", "0"));
    }

    /** Those of the partitions that may have unflushed changes. It costs Redis one plain command for each. */
    public List<Partition> withBacklog(List<Partition> partitions) {
        Iterator<List<@Nullable String>> counters = redis.fields(
                        partitions.stream().map(scripts::metaOf).toList(), List.of("accepted", "flushed"))
                .iterator();
        return partitions.stream()
                .filter(partition -> counters.next().stream().distinct().count() > 1)
                .toList();
    }

    /** The store's checkpoint is what counts, so a flush goes on while Redis takes no notes. */
    private static void unlessReadOnly(Runnable note) {
        try {
            note.run();
        } catch (Refusal refusal) {
            if (refusal.reason() != Reason.REDIS_READ_ONLY) {
                throw refusal;
            }
        }
    }
}
