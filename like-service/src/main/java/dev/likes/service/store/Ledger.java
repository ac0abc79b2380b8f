package dev.likes.service.store;

import dev.likes.service.model.Partition;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The only way to change records and counts: one transaction that holds a partition's lock. */
public interface Ledger {

    /**
     * Runs the work and commits. If the lock stays taken for about a second, it throws Spring's
     * {@code PessimisticLockingFailureException}; {@link PartitionLocks} then tries again.
     */
    <T> T locked(Partition partition, Function<Transaction, T> work);

    /** One transaction that takes no lock by itself, for a change of the {@link Catalog}. */
    <T> T atomically(Supplier<T> work);

    /** Reads that all see the store as it was at one moment, and wait for no lock. */
    <T> T inSnapshot(Supplier<T> reads);

    /**
     * What can be done under the lock.
     * @param state the partition's state when it was locked
     * @param outbox adds a message, after all earlier ones of this partition
     */
    record Transaction(
            PartitionState state,
            Consumer<PartitionState> saveState,
            Records.Writer records,
            NameTable.Writer names,
            Trends.Writer trends,
            ItemTable.Writer items,
            Destinations destinations,
            Consumer<Outbox.Message> outbox) {}
}
