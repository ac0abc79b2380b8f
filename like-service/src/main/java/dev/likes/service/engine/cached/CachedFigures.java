package dev.likes.service.engine.cached;

import dev.likes.service.engine.EngineFigures;
import dev.likes.service.engine.cached.flush.Flushes;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Durabilities;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.PartitionStats;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pools;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The status's figures, from Redis's own counters. */
@Component
record CachedFigures(Journal journal, Durabilities durabilities, Flushes flushes, Pools pools)
        implements EngineFigures {

    @Override
    public CompletableFuture<Waiting> waiting(BizType type, Deadline deadline) {
        return pools.redis()
                .run(
                        deadline,
                        () -> sumOf(type.allPartitions().stream()
                                .map(journal::inspect)
                                .toList()));
    }

    @Override
    public BizType.Durability durability(BizType type) {
        return durabilities.of(type);
    }

    @Override
    public boolean isAtRisk(BizType type) {
        return durabilities.isAtRisk(type);
    }

    @Override
    public @Nullable Throwable lastFailure(Partition partition) {
        return flushes.lastFailure(partition);
    }

    @Override
    public Map<Partition, Long> changesTaken(List<Partition> partitions) {
        Map<Partition, Long> taken = new HashMap<>();
        for (Partition partition : partitions) {
            try {
                taken.put(partition, journal.accepted(partition));
            } catch (Refusal down) {
                // Another server of a cluster may answer.
            }
        }
        return taken;
    }

    /** A type counts as flushed when all of its partitions are. */
    private static Waiting sumOf(List<PartitionStats> all) {
        long flushedAt = all.stream().mapToLong(PartitionStats::flushedAt).min().orElse(0);
        return new Waiting(
                all.stream().mapToLong(PartitionStats::backlog).sum(),
                all.stream()
                        .map(PartitionStats::backlogAge)
                        .max(Duration::compareTo)
                        .orElse(Duration.ZERO),
                flushedAt == 0 ? null : Instant.ofEpochMilli(flushedAt),
                all.stream().mapToLong(PartitionStats::residentItems).sum());
    }
}
