package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How far the store has followed a partition's journal.
 *
 * @param count how many partitions its type has
 */
public record PartitionState(int index, int count, Phase phase, long epoch, Checkpoint checkpoint, long recoveries) {

    /** Before the number of partitions changes, each stops taking writes and is drained. */
    public enum Phase {
        ACTIVE,
        RETIRING,
        RETIRED
    }

    /** The partitions of a new type. */
    public static List<PartitionState> initial(int count) {
        return fresh(count, Checkpoint.ZERO, 0);
    }

    /** New partitions that start after all of the old ones ended; none unless all of those are retired. */
    public static List<PartitionState> successors(List<PartitionState> old, int count) {
        // PostgreSQL gives no rows to one who waited while another instance replaced them.
        if (old.isEmpty() || !old.stream().allMatch(state -> state.phase == Phase.RETIRED)) {
            return List.of();
        }
        long millis =
                old.stream().mapToLong(state -> state.checkpoint.millis()).max().orElseThrow();
        return fresh(
                count,
                new Checkpoint(millis, 0),
                old.stream().mapToLong(PartitionState::recoveries).sum());
    }

    private static List<PartitionState> fresh(int count, Checkpoint start, long recoveries) {
        return IntStream.range(0, count)
                .mapToObj(i ->
                        new PartitionState(i, count, Phase.ACTIVE, Position.NO_EPOCH, start, i == 0 ? recoveries : 0))
                .toList();
    }

    public boolean isActive() {
        return phase == Phase.ACTIVE;
    }

    public PartitionState advancedTo(long newEpoch, Checkpoint newCheckpoint) {
        return new PartitionState(index, count, phase, newEpoch, newCheckpoint, recoveries);
    }

    public PartitionState recoveredAs(long newEpoch, Checkpoint start) {
        return new PartitionState(index, count, phase, newEpoch, start, recoveries + 1);
    }

    public PartitionState retiredAt(Checkpoint end) {
        return new PartitionState(index, count, Phase.RETIRED, Position.NO_EPOCH, end, recoveries);
    }

    /** The stored state, provided that the caller cuts the type as the store does. */
    public static PartitionState requireMatching(@Nullable PartitionState stored, Partition partition) {
        if (stored == null || stored.count != partition.type().partitions()) {
            throw differs(partition.type());
        }
        return stored;
    }

    public static Refusal differs(BizType type) {
        return new Refusal(
                Reason.PARTITIONS_DIFFER,
                "likes.types." + type.name() + ".partitions is " + type.partitions()
                        + " on this instance, but the store has another number; restart it with that number");
    }
}
