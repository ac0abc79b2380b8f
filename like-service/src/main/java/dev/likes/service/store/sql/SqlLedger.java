package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.Partition;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.PartitionState;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * A READ COMMITTED transaction that begins with {@code SELECT … FOR UPDATE} on the partition's row. The other tables'
 * statements join it.
 */
record SqlLedger(
        TransactionTemplate transactions,
        JdbcTemplate jdbc,
        Dialect dialect,
        SqlPartitions partitions,
        SqlRecords records,
        SqlNames names,
        SqlTrends trends,
        SqlItems items,
        SqlOutbox outbox,
        SqlDestinations destinations)
        implements Ledger {

    /** The name of a transaction of {@link #inSnapshot}. Spring's own isolation levels would change the session, which may be a pooler's. */
    static final String SNAPSHOT = "snapshot";

    @Override
    public <T> T locked(Partition partition, Function<Transaction, T> work) {
        int type = partition.type().id();
        try {
            return atomically(() -> {
                dialect.limitSilence(jdbc);
                SqlPartitions.PartitionRow row = partitions.lockPartition(type, partition.index());
                PartitionState state = PartitionState.requireMatching(row == null ? null : row.state(), partition);
                return work.apply(new Transaction(
                        state,
                        next -> partitions.saveState(type, next),
                        records,
                        names,
                        trends,
                        items,
                        destinations,
                        outbox::insert));
            });
        } catch (TransactionSystemException rollback) {
            // The first failure may have cost the connection, as a long wait for Redis or a full disk does.
            throw rollback.getApplicationException() instanceof RuntimeException cause ? cause : rollback;
        }
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return requireNonNull(transactions.execute(status -> work.get()));
    }

    @Override
    public <T> T inSnapshot(Supplier<T> reads) {
        var snapshot = new TransactionTemplate(requireNonNull(transactions.getTransactionManager()));
        snapshot.setName(SNAPSHOT);
        return requireNonNull(snapshot.execute(status -> {
            dialect.beginSnapshot(jdbc);
            return reads.get();
        }));
    }
}
