package dev.likes.service.engine.cached.flush;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.redis.ActivePartitions;
import dev.likes.service.redis.PartitionClosed;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.TypeChanged;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs flush passes: partitions in parallel, and one pass at a time for each, shared by everyone who asks meanwhile. */
@Component
public class Flushes {
    private static final Position NOTHING = new Position(Position.NO_EPOCH, 0);

    private final FlushStep steps;
    private final Recoveries recoveries;

    private final ActivePartitions active;
    private final MeterRegistry meters;
    private final FailureLog failures = new FailureLog(LoggerFactory.getLogger(Flushes.class), "Flushing");
    private final Lanes<Partition, Boolean, Position> passes;
    private final Map<Partition, CompletableFuture<Position>> running = new ConcurrentHashMap<>();

    Flushes(FlushStep steps, Recoveries recoveries, ActivePartitions active, Pools pools, MeterRegistry meters) {
        this.steps = steps;
        this.recoveries = recoveries;
        this.active = active;
        this.meters = meters;
        this.passes = Lanes.sharing(pools.flushes(), (partition, asked) -> watchedPass(partition));
    }

    /** A pass that begins after this call, and recovers the partition if need be. It gives the position that is stored. */
    public CompletableFuture<Position> request(Partition partition, Deadline deadline) {
        return passes.submit(partition, true, deadline);
    }

    /** Completes once the store has what Redis has accepted: with the next pass, or with the running one if that has read it. */
    public CompletableFuture<?> store(Partition partition, Position accepted, Deadline deadline) {
        CompletableFuture<Position> current = running.get(partition);
        CompletableFuture<?> done = request(partition, deadline).thenAccept(stored -> stored.requireCovers(accepted));
        if (current != null) {
            var unused = current.thenAccept(stored -> {
                if (stored.covers(accepted)) {
                    done.complete(null);
                }
            });
        }
        return done;
    }

    /** A pass for a long operation, which waits. */
    public Position await(Partition partition) {
        return Futures.await(request(partition, Deadline.forOperation()));
    }

    /** Starts a pass that nobody waits for; a failure shows in {@link #lastFailure}. */
    public void start(Partition partition) {
        passes.start(partition, true);
    }

    /** Why this instance's last pass failed, if it did. */
    public @Nullable Throwable lastFailure(Partition partition) {
        return failures.of(partition);
    }

    /** Answers those who came while it ran and whose changes it has stored, before the next pass begins. */
    private Position watchedPass(Partition partition) {
        var result = new CompletableFuture<Position>();
        running.put(partition, result);
        try {
            Position stored = measuredPass(partition);
            result.complete(stored);
            return stored;
        } finally {
            running.remove(partition);
        }
    }

    private Position measuredPass(Partition partition) {
        Timer.Sample sample = Timer.start(meters);
        String outcome = "failure";

        try {
            Position stored = pass(partition);
            failures.clear(partition);

            outcome = "success";
            return stored;
        } catch (TypeChanged outdated) {
            failures.clear(partition);
            throw outdated;
        } catch (RuntimeException failure) {
            failures.report(partition, failure);
            active.add(partition);
            throw failure;
        } finally {

            sample.stop(meters.timer("likes.flush", "type", partition.type().name(), "outcome", outcome));
        }
    }

    /** Steps until the store has caught up with the journal's end as this pass first saw it. */
    private Position pass(Partition partition) {
        Position goal = null;
        while (true) {
            FlushStep.Flushed step;
            try {
                step = steps.take(partition);
            } catch (PartitionClosed closed) {
                if (recoveries.recover(partition) == Recoveries.Outcome.RETIRED) {
                    return NOTHING;
                }
                continue;
            }
            goal = requireNonNullElse(goal, step.accepted());
            if (step.stored().epoch() != goal.epoch() || step.stored().sequence() >= goal.sequence()) {
                step.stored().requireCovers(goal);
                return step.stored();
            }
        }
    }
}
