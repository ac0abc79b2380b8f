package dev.likes.service.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.likes.service.delivery.Relays;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Window;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.PartitionState;
import dev.likes.service.store.Records;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Writes one batch of changes as rules, records, counts, trends and outbox messages, under the partition's lock. */
@Component
public class BatchWriter {

    /** Counting more records could outlast the transaction, and so stop the flush for good. */
    private static final long MOST_TO_RECOUNT = 200_000;

    private static final Logger log = LoggerFactory.getLogger(BatchWriter.class);

    private final PartitionLocks locks;
    private final NameWriter names;
    private final Announcer announcer;
    private final Relays relays;
    private final MeterRegistry meters;

    BatchWriter(PartitionLocks locks, NameWriter names, Announcer announcer, Relays relays, MeterRegistry meters) {
        this.names = names;
        this.locks = locks;
        this.announcer = announcer;
        this.relays = relays;
        this.meters = meters;
    }

    /** What one transaction is to store: these changes, and the partition's state after them. */
    public interface Plan {
        List<Change> changes();

        PartitionState state();

        /** Whether these are exclusive reactions, and the store may have missed some that came before them. */
        default boolean mayMeetStaleReactions() {
            return false;
        }

        /** Whether the counts are to be announced together with those of later batches. */
        default boolean announcesLater() {
            return false;
        }
    }

    /** The changes whose records are read before a batch is written. */
    private enum LookUp {
        /**
         * A batch holds only real changes, so a like's record should not exist yet, and looking for it would double
         * the work. This trusts the unique key to object, with a {@code DuplicateKeyException}.
         */
        UNLIKES,
        ALL
    }

    /** Locks the partition, asks for a plan given its state, and commits that. After a conflict it asks again. */
    public <P extends Plan> P commit(Partition partition, Function<PartitionState, P> planner) {
        P plan;
        try {
            plan = commit(partition, planner, LookUp.UNLIKES);
        } catch (DuplicateKeyException recordExisted) {
            plan = commit(partition, planner, LookUp.ALL);
        }
        if (!plan.changes().isEmpty()) {
            if (!plan.announcesLater()) {
                relays.nudge();
            }
            meters.counter("likes.flushed", "type", partition.type().name())
                    .increment(plan.changes().size());
        }
        return plan;
    }

    private <P extends Plan> P commit(Partition partition, Function<PartitionState, P> planner, LookUp lookUp) {
        return locks.locked(partition, transaction -> {
            P plan = planner.apply(transaction.state());
            if (!plan.changes().isEmpty()) {
                write(transaction, partition.type(), plan, lookUp);
            }
            if (!plan.state().equals(transaction.state())) {
                transaction.saveState().accept(plan.state());
            }
            return plan;
        });
    }

    private void write(Ledger.Transaction transaction, BizType type, Plan plan, LookUp lookUp) {
        names.write(transaction.names(), type, plan.changes());
        Map<Long, ItemRule> rules = new HashMap<>();
        List<Change> likes = new ArrayList<>();
        for (Change change : plan.changes()) {
            if (change.rule() != null) {
                rules.put(change.key().bizId(), change.rule());
            } else {
                likes.add(change);
            }
        }
        transaction.items().saveRules(type, rules);
        if (!likes.isEmpty()) {
            List<Change> all = plan.mayMeetStaleReactions()
                    ? StaleReactions.takenBackIn(transaction.records(), type, likes)
                    : likes;
            var counts = new ItemCounts(
                    transaction.records(),
                    type,
                    all.stream().map(change -> change.key().bizId()).toList());
            List<Change> moves = writeLikes(transaction, counts, all, lookUp);
            if (plan.announcesLater()) {
                announcer.postpone(transaction, counts, moves);
            } else {
                announcer.announce(transaction, counts, moves);
            }
        }
    }

    /** Returns the changes that have added or removed a record. */
    private List<Change> writeLikes(
            Ledger.Transaction transaction, ItemCounts counts, List<Change> changes, LookUp lookUp) {
        BizType type = counts.type();
        Records.Writer records = transaction.records();
        List<Window> windows = transaction.trends().windowsOf(type);

        Set<Change> real = Collections.newSetFromMap(new IdentityHashMap<>());
        changes.stream().collect(groupingBy(Change::reaction)).forEach((id, share) -> {
            var reaction = new Reaction(type, id);
            Map<LikeKey, Like> existing = records.existing(
                    reaction,
                    share.stream()
                            .filter(change -> lookUp == LookUp.ALL || !change.liked())
                            .map(Change::key)
                            .collect(toSet()));
            recount(records, reaction, surprises(share, existing.keySet()), counts);
            var fold = new Fold(existing.keySet());
            share.stream().filter(fold::apply).forEachOrdered(real::add);
            records.delete(reaction, fold.deletes());
            records.insert(reaction, fold.inserts());
            List<Like> deleted = fold.deletes().stream()
                    .map(key -> requireNonNull(existing.get(key)))
                    .toList();
            TrendWriter.write(transaction.trends(), reaction, windows, fold.inserts(), deleted);
        });
        return changes.stream().filter(real::contains).toList();
    }

    /** The items with a record that the engine did not expect, or without one that it did. */
    private static Set<Long> surprises(List<Change> changes, Set<LikeKey> existing) {
        Set<LikeKey> seen = new HashSet<>();
        return changes.stream()
                .filter(change -> seen.add(change.key()) && change.liked() == existing.contains(change.key()))
                .map(change -> change.key().bizId())
                .collect(toSet());
    }

    /** Whoever changed those records behind our back may not have moved the counts. */
    private static void recount(Records records, Reaction reaction, Set<Long> items, ItemCounts counts) {
        if (items.isEmpty()) {
            return;
        }
        log.warn(
                "The store's records of {} {} items were not as the engine had them; verify that type",
                items.size(),
                reaction.type().name());
        List<Long> small = items.stream()
                .filter(item -> counts.get(reaction.id(), item) <= MOST_TO_RECOUNT)
                .toList();
        Map<Long, Long> tally = records.tally(reaction, small);
        small.forEach(item -> counts.set(reaction.id(), item, tally.getOrDefault(item, 0L)));
    }
}
