package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNull;

import dev.likes.service.failure.Refusal;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Outbox;
import dev.likes.service.store.PartitionState;
import dev.likes.service.store.Trends;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionTemplate;

/** A READ COMMITTED transaction that begins with {@code SELECT … FOR UPDATE} on the partition's row. */
final class SqlLedger implements Ledger {

    private final TransactionTemplate transactions;
    private final Runnable limitSilence;
    private final PartitionMapper partitions;
    private final SqlRecords records;
    private final SqlNames names;
    private final SqlTrends trends;
    private final SqlOutbox outbox;

    SqlLedger(
            TransactionTemplate transactions,
            Runnable limitSilence,
            PartitionMapper partitions,
            SqlRecords records,
            SqlNames names,
            SqlTrends trends,
            SqlOutbox outbox) {
        this.transactions = transactions;
        this.limitSilence = limitSilence;
        this.partitions = partitions;
        this.records = records;
        this.names = names;
        this.trends = trends;
        this.outbox = outbox;
    }

    @Override
    public <T> T locked(Partition partition, Function<Transaction, T> work) {
        try {
            return requireNonNull(transactions.execute(status -> {
                limitSilence.run();
                PartitionMapper.Row row = partitions.lock(partition.type().id(), partition.index());
                return work.apply(new Locked(
                        partition.type(), PartitionState.requireMatching(row == null ? null : row.state(), partition)));
            }));
        } catch (TransactionSystemException rollback) {
            // The database drops a connection that has waited long for Redis, and Redis is then still the cause.
            throw rollback.getApplicationException() instanceof Refusal cause ? cause : rollback;
        }
    }

    private final class Locked implements Transaction {

        private final BizType type;
        private final PartitionState state;

        Locked(BizType type, PartitionState state) {
            this.type = type;
            this.state = state;
        }

        @Override
        public Transaction forReaction(int reaction) {
            return new Locked(type.forReaction(reaction), state);
        }

        @Override
        public Map<Long, NameTable.Name> names(int scope, Collection<Long> ids) {
            return names.names(scope, ids);
        }

        @Override
        public void saveNames(int scope, Map<Long, String> texts) {
            names.save(scope, texts);
        }

        @Override
        public void deleteName(int scope, long id) {
            names.delete(scope, id);
        }

        @Override
        public PartitionState state() {
            return state;
        }

        @Override
        public void save(PartitionState next) {
            partitions.update(type.id(), next);
        }

        @Override
        public Map<LikeKey, Like> existing(Collection<LikeKey> keys) {
            return records.existing(type, keys);
        }

        @Override
        public void insert(Collection<Like> likes) {
            records.insert(type, likes);
        }

        @Override
        public void delete(Collection<LikeKey> keys) {
            records.delete(type, keys);
        }

        @Override
        public Map<Long, Long> tally(Collection<Long> items) {
            return records.tally(type, items);
        }

        @Override
        public Map<Long, ItemCount> counts(Collection<Long> items) {
            return records.counts(type, items);
        }

        @Override
        public void saveCounts(Collection<ItemCount> changed) {
            records.saveCounts(type, changed);
        }

        @Override
        public void deleteCount(long item) {
            records.deleteCount(type, item);
        }

        @Override
        public List<Window> windows() {
            return trends.windowsOf(type);
        }

        @Override
        public Map<Long, Trends.Stored> storedTrends(Window window, Collection<Long> items) {
            return trends.reader(type).storedTrends(window, items);
        }

        @Override
        public Map<Long, Trend> countedTrends(Window window, Collection<Long> items) {
            return trends.reader(type).countedTrends(window, items);
        }

        @Override
        public void saveTrends(Window window, Collection<Trend> changed) {
            trends.save(type, window, changed);
        }

        @Override
        public List<Destinations.Entry> destinations() {
            return outbox.all();
        }

        @Override
        public void enqueue(List<Outbox.Message> messages) {
            outbox.enqueue(messages);
        }
    }
}
