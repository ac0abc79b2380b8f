package dev.likes.service.admin;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Holdings;
import dev.likes.service.model.Id;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.Records;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Brings in changes that were made elsewhere: the rows of a file, or the likes of a merged id. The latest wins. It compares
 * them with the flushed records and sends only the difference, so a repeat changes nothing. A click that comes after that
 * flush is remembered by the engine, and stands.
 */
@Component
public class DatedChanges {

    private static final int LIKES_PER_STEP = 5000;
    /** Renewed with each step. */
    private static final Duration WHILE_RUNNING = Bulk.BRIEF_WATCH;

    private static final Duration WHILE_MIGRATING = Duration.ofDays(1);

    private final Records records;

    private final ItemTable items;
    private final Engine engine;

    DatedChanges(Records records, ItemTable items, Engine engine) {
        this.items = items;
        this.records = records;
        this.engine = engine;
    }

    /** With {@code dryRun} the run only counts. */
    public Run begin(BizType type, boolean dryRun) {
        return new Run(type, dryRun);
    }

    /** Has the type's clicks remembered for a day, as a catch-up may follow. */
    public void expectCatchUp(BizType type) {
        type.allPartitions().forEach(partition -> engine.bulk(type).watchClicks(partition, WHILE_MIGRATING));
    }

    /** Whether the engine has every click since {@link #expectCatchUp}. Short watches for other work do not count. */
    public boolean expectsCatchUp(BizType type) {
        return type.allPartitions().stream()
                .map(partition ->
                        engine.bulk(type).watchClicks(partition, Duration.ZERO).wasLeft())
                .allMatch(left -> left.compareTo(WHILE_RUNNING) > 0);
    }

    /** One import, catch-up or merge. Each call must have all of a like's changes, in the order in which they apply. */
    public final class Run {

        private final BizType type;
        private final boolean dryRun;
        private final Bulk writes;
        private long handled;
        private long wouldAdd;
        private long wouldRemove;

        private Run(BizType type, boolean dryRun) {
            this.type = type;
            this.dryRun = dryRun;
            this.writes = engine.bulk(type);
        }

        /** The changes give way to clicks that come during this call. */
        public void apply(List<Change> changes) {
            applyAsOf(changes, Duration.ZERO);
        }

        /** They also give way to those of this much earlier, as far as the partition was {@link #watch watched}. */
        public void applyAsOf(List<Change> changes, Duration ago) {
            apply(changes, ago);
        }

        /** Has the partition's clicks remembered from now on. Returns its time. */
        public long watch(Partition partition) {
            return dryRun ? 0 : writes.watchClicks(partition, WHILE_RUNNING).now();
        }

        /** The changes give way to all remembered clicks, since the other system's users have moved here. */
        public void catchUp(List<Change> changes) {
            apply(changes, null);
        }

        /** How many of the changes have been applied so far, or needed nothing. */
        public long handled() {
            return handled;
        }

        /** Returns once every change is in the store. */
        public Bulk.Totals finish() {
            return dryRun ? new Bulk.Totals(wouldAdd, wouldRemove) : writes.finish();
        }

        /** If {@code ago} is null, all remembered clicks stand. */
        private void apply(List<Change> changes, @Nullable Duration ago) {
            type.byPartition(ledOn(changes), change -> change.key().bizId()).forEach((partition, share) -> {
                long start = watch(partition);
                writes.settle(partition);
                Map<LikeKey, List<Change>> byLike =
                        share.stream().collect(groupingBy(Change::key, LinkedHashMap::new, toList()));
                for (List<List<Change>> step : Chunks.of(List.copyOf(byLike.values()), LIKES_PER_STEP)) {
                    List<Change> needed = differences(step);
                    if (dryRun) {
                        count(ago == null ? writes.standing(partition, needed) : needed);
                    } else {
                        watch(partition);
                        writes.apply(needed, ago == null ? 0 : start - ago.toMillis());
                        handled += step.stream().mapToLong(List::size).sum();
                    }
                }
            });
        }

        /** A merged item's changes are its target's. */
        private List<Change> ledOn(List<Change> changes) {
            Map<Long, Id> leads = changes.isEmpty()
                    ? Map.of()
                    : items.leads(
                            type,
                            changes.stream().map(change -> change.key().bizId()).collect(toSet()));
            return changes.stream()
                    .map(change -> leads.containsKey(change.key().bizId())
                            ? change.on(leads.get(change.key().bizId()))
                            : change)
                    .toList();
        }

        private List<Change> differences(List<List<Change>> byLike) {
            Map<LikeKey, List<Change>> stored =
                    stored(byLike.stream().map(changes -> changes.get(0).key()).toList());
            List<Change> needed = new ArrayList<>();
            for (List<Change> changes : byLike) {
                var before = new Holdings(stored.getOrDefault(changes.get(0).key(), List.of()));
                Holdings after = before.after(changes, type.reactions());
                List<Change> given = after.without(before);
                // Unless an unlike asks for it, the old reaction goes in the new one's step, as with a click.
                before.without(after).stream()
                        .filter(old -> given.stream().allMatch(next -> next.reaction() == old.reaction())
                                || changes.stream()
                                        .anyMatch(change -> !change.liked() && change.reaction() == old.reaction()))
                        .forEach(old -> needed.add(old.takenBack().at(Change.NOW)));
                needed.addAll(given);
            }
            return needed;
        }

        private Map<LikeKey, List<Change>> stored(List<LikeKey> keys) {
            return type.eachReaction().stream()
                    .flatMap(reaction -> records.existing(reaction, keys).values().stream()
                            .map(like -> new Change(like.key(), true, like.likedAt(), Change.Cause.IMPORT)
                                    .ofReaction(reaction.id())))
                    .collect(groupingBy(Change::key));
        }

        private void count(List<Change> needed) {
            long given = needed.stream().filter(Change::liked).count();
            wouldAdd += given;
            wouldRemove += needed.size() - given;
        }
    }
}
