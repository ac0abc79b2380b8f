package dev.likes.service.store;

import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The only way to change records and counts: one transaction that holds a partition's lock. */
public interface Ledger {

    /**
     * Runs the work and commits. If the lock stays taken for about a second, it throws Spring's
     * {@code PessimisticLockingFailureException}; {@link PartitionLocks} then tries again.
     */
    <T> T locked(Partition partition, Function<Transaction, T> work);

    /** What can be done under the lock. */
    interface Transaction extends NameTable.Reader, Trends.Reader {
        /** The same transaction, on the records and counts of one of the type's reactions. */
        Transaction forReaction(int reaction);

        /** Adds these names, and takes the doom off those that exist. An existing name keeps its text. */
        void saveNames(int scope, Map<Long, String> names);

        void deleteName(int scope, long id);

        /** The partition's state when it was locked. */
        PartitionState state();

        void save(PartitionState state);

        /** See {@link Records#existing}. */
        Map<LikeKey, Like> existing(Collection<LikeKey> keys);

        /** Adds records, or throws Spring's {@code DuplicateKeyException} if one of them exists. */
        void insert(Collection<Like> likes);

        void delete(Collection<LikeKey> keys);

        /** See {@link Records#tally}. */
        Map<Long, Long> tally(Collection<Long> items);

        /** See {@link Records#counts}. */
        Map<Long, ItemCount> counts(Collection<Long> items);

        void saveCounts(Collection<ItemCount> counts);

        void deleteCount(long item);

        /** The type's windows, in any phase. */
        List<Window> windows();

        /** Replaces these items' trends, and deletes those that are empty. */
        void saveTrends(Window window, Collection<Trend> trends);

        List<Destinations.Entry> destinations();

        /** Adds messages to the outbox, after all earlier ones of this partition. */
        void enqueue(List<Outbox.Message> messages);
    }
}
