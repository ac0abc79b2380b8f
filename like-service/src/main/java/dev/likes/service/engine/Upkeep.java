package dev.likes.service.engine;

import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Ticker;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine's part in an instance's start, timers and stop. Its methods block. */
public interface Upkeep {

    /** How often {@link #beat} has to be called. */
    Duration BEAT = Duration.ofSeconds(2);

    /** Enters the store's roster, or throws why this instance may not serve beside the others. */
    void join();

    boolean isMember();

    /** Shows the others that this instance lives. */
    void beat();

    /** Why this instance was last turned away, unless it has joined since. */
    @Nullable
    Refusal refusal();

    /** Makes each partition continue the store. One that is retiring is drained, and retired. */
    void recover(List<Partition> partitions);

    /** Once retired partitions have been replaced. */
    default void clearAway(List<Partition> retired) {}

    /** Starts the built-in schedule of flushes. */
    void runOn(Ticker ticker);

    /** The scheduler has just flushed these, so the built-in schedule need not. */
    default void noteScheduled(List<Partition> partitions) {}

    /** Whether this instance has tried a write, even one that came before its start was complete. */
    boolean wasUsed();

    /** Only after a last flush: the roster then no longer stands in the way of other settings. */
    void leave();
}
