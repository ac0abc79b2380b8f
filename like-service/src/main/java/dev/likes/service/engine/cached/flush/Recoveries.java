package dev.likes.service.engine.cached.flush;

import dev.likes.service.engine.cached.membership.Membership;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Epochs;
import dev.likes.service.redis.PartitionClosed;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Runs recoveries: one at a time for each partition, shared by everyone who asks meanwhile. */
@Component
public class Recoveries {

    private final RecoveryStep steps;
    private final Epochs epochs;
    private final Membership membership;
    private final Pool redis;
    private final Lanes<Partition, Aim, Outcome> runs;

    Recoveries(RecoveryStep steps, Epochs epochs, Membership membership, Pools pools) {
        this.steps = steps;
        this.epochs = epochs;
        this.membership = membership;
        this.redis = pools.redis();
        this.runs = Lanes.sharing(pools.flushes(), this::run);
    }

    /** How a recovery ends. A retired partition is drained, and makes way for another number of partitions. */
    enum Outcome {
        OPEN,
        RETIRED
    }

    /** What a caller asks of a run. One caller's reset makes the shared run a reset. */
    private enum Aim {
        RECOVER,
        RESET_CACHE
    }

    /** Starts work on Redis, and starts it again after a recovery whenever it finds the partition closed. */
    public <T> CompletableFuture<T> whenOpen(
            Partition partition, Deadline deadline, Supplier<CompletableFuture<T>> work) {
        return Futures.catching(
                work.get(),
                PartitionClosed.class,
                closed -> runs.submit(partition, Aim.RECOVER, deadline).thenCompose(outcome -> {
                    if (outcome == Outcome.RETIRED) {
                        throw new Refusal(
                                Reason.PARTITIONS_DIFFER,
                                "The number of partitions of "
                                        + partition.type().name() + " is being changed");
                    }
                    return whenOpen(partition, deadline, work);
                }));
    }

    /** The same for a call that blocks, and has no lane. */
    public <T> CompletableFuture<T> call(Partition partition, Deadline deadline, Supplier<T> call) {
        return whenOpen(partition, deadline, () -> redis.run(deadline, call));
    }

    /** The same for a long operation, which waits. */
    public <T> T await(Partition partition, Supplier<T> call) {
        return Futures.await(call(partition, Deadline.forOperation(), call));
    }

    /** Checks each partition against the store, and recovers it if need be. */
    public void recoverAll(List<Partition> partitions) {
        Futures.await(
                Futures.all(partitions, partition -> runs.submit(partition, Aim.RECOVER, Deadline.forOperation())));
    }

    /** Stores what is unflushed, then starts a new epoch with an empty cache. */
    public CompletableFuture<?> resetCache(Partition partition) {
        return runs.submit(partition, Aim.RESET_CACHE, Deadline.forOperation());
    }

    /** For a flush, on its own thread. Steps may interleave, so it need not wait for its turn. */
    Outcome recover(Partition partition) {
        return run(partition, List.of(Aim.RECOVER));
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
