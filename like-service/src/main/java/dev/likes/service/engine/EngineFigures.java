package dev.likes.service.engine;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the status shows of the engine. */
public interface EngineFigures {

    /** What a type has outside the store. */
    record Waiting(
            long unflushed, Duration oldest, @Nullable Instant lastFlush, long residentItems) {}

    CompletableFuture<Waiting> waiting(BizType type, Deadline deadline);

    /** The one in force, which is never {@code AUTO}. */
    BizType.Durability durability(BizType type);

    /** Whether the type asks for write-behind on a Redis that a restart would empty. */
    boolean isAtRisk(BizType type);

    /** Why this instance's last write of the partition to the store failed, if it did. */
    @Nullable
    Throwable lastFailure(Partition partition);

    /** How many changes each partition has taken in its epoch, on all instances. It blocks, and leaves out those that it cannot read. */
    Map<Partition, Long> changesTaken(List<Partition> partitions);
}
