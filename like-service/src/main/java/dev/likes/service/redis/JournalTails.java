package dev.likes.service.redis;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.model.failure.Outage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** The readers' side of Redis: calls that read the end of the journal, and copy counts and pages. */
@Component
public class JournalTails {
    private final Scripts scripts;

    JournalTails(Scripts scripts) {
        this.scripts = scripts;
    }

    /** It has no changes if the place is more than {@code mostBehind} from the end. */
    public JournalTail after(
            Partition partition, JournalTail.Place place, int mostBehind, List<Long> items, List<ReactionPage> pages) {
        Reply reply = scripts.run(Script.FOLLOW, partition, call -> {
            pages.forEach(each -> call.page(each.place(), each.page()));
            call.arg(place.entry().millis())
                    .arg(place.entry().sequence())
                    .arg(mostBehind)
                    .arg(JournalBatch.SIZE);
            items.forEach(call::arg);
        });
        var end = new JournalTail.Place(reply.epoch(), new Checkpoint(reply.number(), reply.number()));
        var flushed = new Checkpoint(reply.number(), reply.number());
        Map<Long, JournalTail.Item> counts =
                items(reply, items, partition.type().reactions().width());
        Map<ReactionPage, long[]> leaves = leaves(reply, pages);
        try {
            List<Change> changes = new ArrayList<>();
            Checkpoint last = JournalLines.read(reply, place.entry(), changes);
            return new JournalTail(end, flushed, changes, last, counts, leaves);
        } catch (Outage newerFormat) {
            // Entries that only a newer release can read count as missing, so statuses are still answered.
            return new JournalTail(end, flushed, List.of(), place.entry(), counts, leaves);
        }
    }

    private static Map<Long, JournalTail.Item> items(Reply reply, List<Long> items, int reactions) {
        Map<Long, long[]> counts = new HashMap<>();
        for (int reaction = 0; reaction < reactions; reaction++) {
            for (Long item : items) {
                counts.computeIfAbsent(item, unseen -> new long[reactions])[reaction] = reply.number();
            }
        }
        Map<Long, JournalTail.Item> resident = new HashMap<>();
        items.forEach(item -> resident.put(item, new JournalTail.Item(requireNonNull(counts.get(item)), reply.rule())));
        resident.values().removeIf(item -> LongStream.of(item.counts()).anyMatch(count -> count < 0));
        return resident;
    }

    private static Map<ReactionPage, long[]> leaves(Reply reply, List<ReactionPage> pages) {
        Map<ReactionPage, long[]> leaves = new HashMap<>();
        for (ReactionPage page : pages) {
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
