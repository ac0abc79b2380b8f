package dev.likes.service.recovery;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Epochs;
import dev.likes.service.cache.PartitionClosed;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.membership.Membership;
import dev.likes.service.model.Partition;
import dev.likes.service.store.StoreBulkhead;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Runs recoveries: one at a time for each partition, shared by everyone who asks meanwhile. */
@Component
public class Recoveries {
    private final RecoveryStep steps;
    private final Epochs epochs;
    private final Membership membership;
    private final StoreBulkhead bulkhead;
    private final Batcher<Partition, Aim, Outcome> runs = Batcher.sharing("recovery", this::run);

    Recoveries(RecoveryStep steps, Epochs epochs, Membership membership, StoreBulkhead bulkhead) {
        this.steps = steps;
        this.epochs = epochs;
        this.membership = membership;
        this.bulkhead = bulkhead;
    }

    /** How a recovery ends. A retired partition is drained, and makes way for another number of partitions. */
    public enum Outcome {
        OPEN,
        RETIRED
    }

    /** What a caller asks of a run. One caller's reset makes the shared run a reset. */
    private enum Aim {
        RECOVER,
        RESET_CACHE
    }

    /** For a request: waits until the partition takes requests again. */
    public void await(Partition partition, Deadline deadline) {
        await(List.of(partition), deadline);
    }

    public void await(List<Partition> partitions, Deadline deadline) {
        int retired = bulkhead.awaitAll(
                        deadline,
                        () -> partitions.stream()
                                .map(partition -> runs.submit(partition, Aim.RECOVER))
                                .toList())
                .indexOf(Outcome.RETIRED);
        if (retired >= 0) {
            throw new Refusal(
                    Reason.PARTITIONS_DIFFER,
                    "The number of partitions of "
                            + partitions.get(retired).type().name() + " is being changed");
        }
    }

    /** Runs work on Redis, and runs it again after a recovery whenever it finds a partition closed. */
    public <T> T retrying(Deadline deadline, Supplier<T> work) {
        while (true) {
            try {
                return work.get();
            } catch (PartitionClosed closed) {
                await(closed.partition(), deadline);
            }
        }
    }

    /** Checks the partition against the store, and recovers it if need be. */
    public Outcome recover(Partition partition) {
        return Deadline.forOperation().awaitStore(runs.submit(partition, Aim.RECOVER));
    }

    /** The same for many partitions at once. */
    public void recoverAll(List<Partition> partitions) {
        partitions.stream()
                .map(partition -> runs.submit(partition, Aim.RECOVER))
                .toList()
                .forEach(Deadline.forOperation()::awaitStore);
    }

    /** Stores what is unflushed, then starts a new epoch with an empty cache. */
    public void resetCache(Partition partition) {
        Deadline.forOperation().awaitStore(runs.submit(partition, Aim.RESET_CACHE));
    }

    private Outcome run(Partition partition, List<Aim> aims) {
        boolean reset = aims.contains(Aim.RESET_CACHE);
        // On the wrong Redis, a recovery would move the checkpoint past the other instances' unflushed changes.
        membership.require();
        for (var step = steps.take(partition, reset ? "cache-repair" : null); ; step = steps.take(partition, null)) {
            if (step.did() == RecoveryStep.Did.RETIRED) {
                return Outcome.RETIRED;
            }
            if (step.did() == RecoveryStep.Did.FOUND_OPEN) {
                epochs.trust(partition, step.state().epoch());
                return Outcome.OPEN;
            }
        }
    }
}
