package dev.likes.service.store;

import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.stereotype.Component;

/**
 * Takes partitions' locks, a few at a time, which leaves connections of the store's pool to requests. Work that finds
 * its lock taken goes on waiting in a line of its own, so a vanished instance's locks hold up no other partition.
 */
@Component
public class PartitionLocks {
    /** Longer than the store lets a vanished instance keep a lock. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Ledger ledger;
    private final Semaphore firstTries = new Semaphore(8, true);
    private final Semaphore laterTries = new Semaphore(2, true);

    PartitionLocks(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Runs the work in one transaction under the lock. After a conflict it is rolled back and run again. */
    public <T> T locked(Partition partition, Function<Ledger.Transaction, T> work) {
        return waiting(() -> ledger.locked(partition, work));
    }

    /** Runs a change of the catalog in one transaction, which may take the locks of all of a type's partitions. */
    public <T> T changingCatalog(Supplier<T> change) {
        try {
            return waiting(() -> ledger.atomically(change));
        } catch (DuplicateKeyException addedByAnotherInstance) {
            return waiting(() -> ledger.atomically(change));
        }
    }

    private <T> T waiting(Supplier<T> work) {
        Deadline deadline = Deadline.in(PATIENCE);
        for (Semaphore line = firstTries; ; line = laterTries) {
            line.acquireUninterruptibly();
            try {
                return work.get();
            } catch (PessimisticLockingFailureException taken) {
                if (line == laterTries && deadline.passed()) {
                    throw taken;
                }
            } finally {
                line.release();
            }
        }
    }
}
