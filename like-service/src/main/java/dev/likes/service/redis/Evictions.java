package dev.likes.service.redis;

import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.ReactionPage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Takes items, and the keys of old epochs, out of Redis, in short steps. */
@Component
public class Evictions {

    private static final int PAGES_PER_STEP = 500;

    private final Scripts scripts;

    Evictions(Scripts scripts) {
        this.scripts = scripts;
    }

    /**
     * Evicts some of the items that have been idle that long, or are beyond the newest {@code keep}. It spares items
     * with unflushed changes and those within their minimum residence.
     *
     * @return whether there may be more to evict
     */
    public boolean evictSome(Partition partition, Duration idle, long keep) {
        int width = partition.type().reactions().width();
        Reply reply = scripts.run(
                Script.CANDIDATES,
                partition,
                call -> call.arg(Stamp.MINIMUM_RESIDENCE.toMillis())
                        .arg(idle.toMillis())
                        .arg(keep)
                        .arg(PAGES_PER_STEP / width));
        long cutoff = reply.number();
        List<ReactionPage> roots = reply.remainingNumbers().stream()
                .flatMap(item ->
                        IntStream.range(0, width).mapToObj(i -> new ReactionPage(width - 1 - i, Page.root(item))))
                .toList();
        if (!roots.isEmpty()) {
            evict(partition, reply.epoch(), cutoff, roots);
        }
        return roots.size() > PAGES_PER_STEP - width;
    }

    /** Deletes the leaves among these pages, then each branch from the bottom up. */
    private void evict(Partition partition, long epoch, long cutoff, List<ReactionPage> pages) {
        Reply branches = scripts.runIn(epoch, Script.EVICT, partition, call -> {
            call.arg(cutoff).arg(0).arg(pages.get(0).page().depth());
            pages.forEach(page -> name(call, page));
        });
        for (long index : branches.remainingNumbers()) {
            ReactionPage branch = pages.get((int) index);
            List<Page> children = branch.page().children();
            evict(
                    partition,
                    epoch,
                    cutoff,
                    children.stream()
                            .map(child -> new ReactionPage(branch.place(), child))
                            .toList());
            scripts.runIn(epoch, Script.EVICT, partition, call -> {
                name(call.arg(cutoff).arg(1).arg(branch.page().depth()), branch);
                children.forEach(child -> call.page(branch.place(), child));
            });
        }
    }

    private static void name(Call call, ReactionPage page) {
        call.page(page.place(), page.page()).arg(page.page().bizId()).arg(page.place() + 1L);
    }

    /** Deletes every cache key of the partition that is not of its open epoch. */
    public void deleteOldKeys(Partition partition) {
        String epochAtStart = "";
        String cursor = "0";
        List<String> dead = List.of();
        do {
            Reply reply = oldKeys(partition, cursor, dead, "");
            String epoch = reply.text();
            epochAtStart = epochAtStart.isEmpty() ? epoch : epochAtStart;
            cursor = reply.text();
            dead = new ArrayList<>();
            while (reply.hasNext()) {
                dead.add(reply.text());
            }
        } while (!cursor.equals("0"));
        oldKeys(partition, "", dead, epochAtStart);
    }

    /** In no epoch, so that it also runs on a partition that was retired. */
    private Reply oldKeys(Partition partition, String cursor, List<String> dead, String clearedEpoch) {
        return scripts.runIn(Position.NO_EPOCH, Script.OLD_KEYS, partition, call -> {
            dead.forEach(call::key);
            call.arg(call.names().base()).arg(cursor).arg(clearedEpoch);
        });
    }
}
