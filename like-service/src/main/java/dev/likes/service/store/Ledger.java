package dev.likes.service.store;

import dev.likes.service.model.Partition;
import java.util.function.Consumer;
import java.util.function.Function;

/** The only way to change records and counts: one transaction that holds a partition's lock. */
public interface Ledger {

    /**
     * Runs the work and commits. If the lock stays taken for about a second, it throws Spring's
     * {@code PessimisticLockingFailureException}; {@link PartitionLocks} then tries again.
     */
    <T> T locked(Partition partition, Function<Transaction, T> work);

    /**
     * What can be done under the lock.
     *
     * @param state the partition's state when it was locked
     */
    record Transaction(
            PartitionState state,
            Consumer<PartitionState> saveState,
            Records.Writer records,
            NameTable.Writer names,
            Trends.Writer trends,
            Outbox.Writer outbox) {}
}
