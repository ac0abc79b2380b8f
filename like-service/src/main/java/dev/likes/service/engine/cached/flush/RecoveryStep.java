package dev.likes.service.engine.cached.flush;

import dev.likes.service.ledger.BatchWriter;
import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.redis.Epochs;
import dev.likes.service.redis.JournalBatch;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.PartitionState;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * One step of a recovery: a transaction that locks the partition, reads Redis, and does the next of close, drain, seal
 * and open. Every step starts from the store's state and Redis's alone. So steps of any instances may interleave, and a
 * crash between or within them is harmless.
 */
@Component
class RecoveryStep {
    private static final Logger log = LoggerFactory.getLogger(RecoveryStep.class);

    private final Epochs epochs;
    private final BatchWriter writer;
    private final BizTypes types;
    private final MeterRegistry meters;

    RecoveryStep(Epochs epochs, BatchWriter writer, BizTypes types, MeterRegistry meters) {
        this.types = types;
        this.epochs = epochs;
        this.writer = writer;
        this.meters = meters;
    }

    /** What a step found or did. */
    enum Did {
        FOUND_OPEN,
        DRAINED,
        SEALED,
        OPENED,
        RETIRED
    }

    /** A committed step. */
    record Step(Did did, List<Change> changes, PartitionState state, boolean mayMeetStaleReactions)
            implements BatchWriter.Plan {
        Step(Did did, PartitionState state) {
            this(did, List.of(), state, false);
        }
    }

    /** With {@code closeBecause}, it closes the partition even if nothing is wrong with it. */
    Step take(Partition partition, @Nullable String closeBecause) {
        // With an outdated list of reactions, it would open the partition to writes that leave a user holding two.
        types.requireCurrent(partition.type());
        return writer.commit(partition, state -> {
            JournalBatch batch = close(partition, state, closeBecause);
            if (batch.closedBecause() == null) {
                return new Step(Did.FOUND_OPEN, state);
            }
            if (!batch.changes().isEmpty()) {
                return drain(state, batch);
            }
            if (!state.isActive()) {
                return new Step(Did.RETIRED, state.retiredAt(checkpointAbove(state, batch)));
            }
            return state.epoch() != batch.epoch() ? seal(state, batch) : open(partition, state, batch.closedBecause());
        });
    }

    /** A closed partition takes no likes, so its journal stands still. */
    private JournalBatch close(Partition partition, PartitionState state, @Nullable String because) {
        return epochs.readOrClose(
                partition, state.epoch(), state.checkpoint(), state.isActive() ? because : "partitions-changed");
    }

    /** These changes may be of any epoch, so the store names none: no waiting write may take this commit for its own. */
    private static Step drain(PartitionState state, JournalBatch batch) {
        return new Step(
                Did.DRAINED, batch.changes(), state.advancedTo(Position.NO_EPOCH, batch.last()), batch.exclusive());
    }

    private static Step seal(PartitionState state, JournalBatch batch) {
        return new Step(Did.SEALED, state.recoveredAs(batch.epoch(), checkpointAbove(state, batch)));
    }

    private Step open(Partition partition, PartitionState state, String closedBecause) {
        if (epochs.open(partition, state.epoch(), state.checkpoint())) {
            String reason = state.recoveries() == 1 ? "first-start" : closedBecause;
            log.info("Recovered {} ({}); its cache starts empty in epoch {}", partition, reason, state.epoch());
            meters.counter("likes.recovered", "type", partition.type().name(), "reason", reason)
                    .increment();
        }
        return new Step(Did.OPENED, state);
    }

    /** Above Redis's clock too, so that no entry of a snapshot restored later can pass for new. */
    private static Checkpoint checkpointAbove(PartitionState state, JournalBatch batch) {
        return new Checkpoint(
                Math.max(
                                batch.now(),
                                Math.max(
                                        state.checkpoint().millis(), batch.end().millis()))
                        + 1,
                0);
    }
}
