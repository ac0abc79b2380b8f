package dev.likes.service.cache;

import dev.likes.service.failure.Outage;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The followers' side of Redis: calls that read the end of the journal, and copy counts and pages. */
@Component
public class Tails {
    private final Scripts scripts;

    Tails(Scripts scripts) {
        this.scripts = scripts;
    }

    public Tail after(Partition partition, Tail.Place place, List<Long> items, List<Tail.ReactionPage> pages) {
        List<Integer> reactions = partition.type().reactions().ids();
        Reply reply = scripts.run(Script.FOLLOW, partition, call -> {
            reactions
                    .subList(1, reactions.size())
                    .forEach(id -> call.key(call.names().ofReaction(id).counts()));
            pages.forEach(each -> call.page(reactions.get(each.reaction()), each.page()));
            call.arg(place.entry().millis())
                    .arg(place.entry().sequence())
                    .arg(JournalBatch.SIZE)
                    .arg(reactions.size());
            items.forEach(call::arg);
        });
        var end = new Tail.Place(reply.epoch(), new Checkpoint(reply.number(), reply.number()));
        Map<Long, long[]> counts = counts(reply, items, reactions.size());
        Map<Tail.ReactionPage, long[]> leaves = leaves(reply, pages);
        return new Tail(end, entries(reply, place.entry()).changes(), counts, leaves);
    }

    /**
     * Brings a backlog up to the moment of this call.
     *
     * @return null if it has more changes than {@code most}, is too large, or cannot be read, so that only a flush helps
     */
    public @Nullable Backlog backlog(Partition partition, Backlog known, int most) {
        Position goal = null;
        for (Backlog backlog = known; ; ) {
            Tail.Place from = backlog.end();
            Reply reply = scripts.run(
                    Script.UNFLUSHED,
                    partition,
                    call -> call.arg(from.epoch())
                            .arg(from.entry().millis())
                            .arg(from.entry().sequence())
                            .arg(JournalBatch.SIZE)
                            .arg(most));
            long flushed = reply.number();
            long accepted = reply.number();
            goal = goal != null && goal.epoch() == reply.epoch() ? goal : new Position(reply.epoch(), accepted);
            Entries later = entries(reply, from.entry());
            backlog = backlog.then(reply.epoch(), flushed, later);
            if (flushed + backlog.changes().size() >= goal.sequence()) {
                return backlog;
            }
            if (later.changes().isEmpty() || backlog.bytes() > Backlog.MOST_BYTES) {
                return null;
            }
        }
    }

    /** Entries that only a newer release can read count as missing, so statuses are still answered. */
    private static Entries entries(Reply reply, Checkpoint after) {
        try {
            return Entries.read(reply, after);
        } catch (Outage newerFormat) {
            return new Entries(List.of(), after);
        }
    }

    private static Map<Long, long[]> counts(Reply reply, List<Long> items, int reactions) {
        Map<Long, long[]> counts = new HashMap<>();
        for (int reaction = 0; reaction < reactions; reaction++) {
            for (Long item : items) {
                counts.computeIfAbsent(item, unseen -> new long[reactions])[reaction] = reply.number();
            }
        }
        counts.values().removeIf(each -> LongStream.of(each).anyMatch(count -> count < 0));
        return counts;
    }

    private static Map<Tail.ReactionPage, long[]> leaves(Reply reply, List<Tail.ReactionPage> pages) {
        Map<Tail.ReactionPage, long[]> leaves = new HashMap<>();
        for (Tail.ReactionPage page : pages) {
            long[] members = PageMembers.of(reply.text()).sorted().toArray();
            if (Arrays.binarySearch(members, PageMembers.LEAF) >= 0) {
                leaves.put(
                        page,
                        LongStream.of(members)
                                .filter(member -> member != PageMembers.LEAF)
                                .toArray());
            }
        }
        return leaves;
    }
}
