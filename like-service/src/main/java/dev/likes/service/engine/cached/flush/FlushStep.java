package dev.likes.service.engine.cached.flush;

import dev.likes.service.ledger.BatchWriter;
import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.JournalBatch;
import dev.likes.service.redis.PartitionClosed;
import dev.likes.service.store.PartitionState;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * One step of a flush: a transaction that locks the partition, reads the journal after the store's checkpoint, and
 * stores those changes with the new checkpoint. A crash before the commit changes nothing. One after it leaves entries
 * in the journal that the checkpoint already covers. So steps of any instances may interleave.
 */
@Component
class FlushStep {
    private final Journal journal;
    private final BatchWriter writer;

    FlushStep(Journal journal, BatchWriter writer) {
        this.journal = journal;
        this.writer = writer;
    }

    /** A committed step, and where the journal ended when it was read. */
    record Flushed(List<Change> changes, PartitionState state, Checkpoint journalEnd) implements BatchWriter.Plan {
        Position stored() {
            return new Position(state.epoch(), state.checkpoint().sequence());
        }

        Position accepted() {
            return new Position(state.epoch(), journalEnd.sequence());
        }
    }

    /** Throws {@link PartitionClosed} if the partition has to be recovered first. */
    Flushed take(Partition partition) {
        Flushed flushed = writer.commit(partition, state -> {
            if (!state.isActive()) {
                throw new PartitionClosed(partition);
            }
            JournalBatch batch = journal.read(partition, state.epoch(), state.checkpoint());
            return new Flushed(batch.changes(), state.advancedTo(state.epoch(), batch.last()), batch.end());
        });
        journal.trim(
                partition,
                flushed.state().epoch(),
                flushed.state().checkpoint(),
                !flushed.changes().isEmpty());
        return flushed;
    }
}
