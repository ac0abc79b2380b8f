package dev.likes.service.store;

import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.Partition;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.dao.PessimisticLockingFailureException;

class PartitionLocksTest {
    /** Far more than may try their locks at once. */
    private static final int TAKEN = 32;

    /** A change of the catalog waits in the same lines as a partition's. */
    private final PartitionLocks locks = new PartitionLocks(new Ledger() {
        @Override
        public <T> T locked(Partition partition, Function<Transaction, T> work) {
            throw new AssertionError("No partition is locked here");
        }

        @Override
        public <T> T inSnapshot(Supplier<T> reads) {
            return reads.get();
        }

        @Override
        public <T> T atomically(Supplier<T> work) {
            return work.get();
        }
    });

    @Test
    void workThatFindsItsLockTakenLeavesItsPlaceToOthersAndIsDoneLater() {
        Set<Integer> foundTaken = ConcurrentHashMap.newKeySet();
        Set<Integer> done = ConcurrentHashMap.newKeySet();
        var freed = new CompletableFuture<Boolean>();
        var waiting = CompletableFuture.runAsync(() -> inParallel(TAKEN, TAKEN, i -> {
            locks.changingCatalog(() -> {
                if (foundTaken.add(i)) {
                    throw new PessimisticLockingFailureException("The lock is taken");
                }
                freed.join();
                return done.add(i);
            });
            return i;
        }));
        try {
            until("each to have tried once", () -> foundTaken.size() == TAKEN);

            var other = CompletableFuture.runAsync(() -> locks.changingCatalog(() -> done.add(TAKEN)));
            until("the work whose lock is free", other::isDone);
            assertThat(done).containsExactly(TAKEN);
        } finally {
            freed.complete(true);
        }
        waiting.join();
        assertThat(done).hasSize(TAKEN + 1);
    }
}
