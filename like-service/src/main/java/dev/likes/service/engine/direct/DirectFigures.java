package dev.likes.service.engine.direct;

import dev.likes.service.engine.EngineFigures;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionState;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Nothing waits outside the store. */
@Component
record DirectFigures(Commits commits, Catalog catalog, Pools pools) implements EngineFigures {

    @Override
    public CompletableFuture<Waiting> waiting(BizType type, Deadline deadline) {
        return CompletableFuture.completedFuture(new Waiting(0, Duration.ZERO, null, 0));
    }

    @Override
    public BizType.Durability durability(BizType type) {
        return BizType.Durability.WRITE_THROUGH;
    }

    @Override
    public boolean isAtRisk(BizType type) {
        return false;
    }

    @Override
    public @Nullable Throwable lastFailure(Partition partition) {
        return commits.lastFailure(partition);
    }

    @Override
    public Map<Partition, Long> changesTaken(List<Partition> partitions) {
        Map<Integer, List<PartitionState>> stored = pools.store()
                .run(Deadline.forRequest(), catalog::partitions)
                .exceptionally(down -> Map.of())
                .join();
        Map<Partition, Long> taken = new HashMap<>();
        for (Partition partition : partitions) {
            List<PartitionState> states = stored.getOrDefault(partition.type().id(), List.of());
            if (partition.index() < states.size()) {
                taken.put(partition, states.get(partition.index()).checkpoint().sequence());
            }
        }
        return taken;
    }
}
