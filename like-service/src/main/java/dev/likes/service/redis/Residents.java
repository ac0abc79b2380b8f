package dev.likes.service.redis;

import static java.util.stream.Collectors.toCollection;

import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Looks over what Redis holds, for rankings and for verifying. */
@Component
public class Residents {

    private final Scripts scripts;

    Residents(Scripts scripts) {
        this.scripts = scripts;
    }

    /** A resident item with nothing unflushed. If it is equal at two moments, the item did not change between them. */
    public record Settled(long epoch, long bizId, long usedAt, long count) {

        public boolean hasCount() {
            return count >= 0;
        }
    }

    /** The highest resident counts, by item. */
    public Map<Long, Long> top(Partition partition, int place, int limit) {
        Reply reply = scripts.run(Script.TOP, partition, call -> call.arg(limit).arg(place + 1L));
        Map<Long, Long> counts = new HashMap<>();
        while (reply.hasNext()) {
            counts.put(reply.number(), reply.number());
        }
        return counts;
    }

    /** Hands over every item that is resident throughout, some at a time, and perhaps more than once. */
    public void scan(Partition partition, Consumer<List<Long>> items) {
        String cursor = "0";
        do {
            String from = cursor;
            Reply reply = scripts.run(Script.RESIDENTS, partition, call -> call.arg(from));
            cursor = reply.text();
            items.accept(reply.remainingNumbers());
        } while (!cursor.equals("0"));
    }

    /** Those of the items that are settled now. */
    public List<Settled> settled(Partition partition, int place, Collection<Long> items) {
        Reply reply = scripts.run(Script.SETTLED, partition, call -> items.forEach(call.arg(place + 1L)::arg));
        List<Settled> settled = new ArrayList<>();
        while (reply.hasNext()) {
            settled.add(new Settled(reply.epoch(), reply.number(), reply.number(), reply.number()));
        }
        return settled;
    }

    /** Hands over the users of every resident leaf at or below these pages, some leaves at a time. */
    public void leaves(Partition partition, int place, List<Page> pages, Consumer<Map<Page, Set<Long>>> leaves) {
        for (List<Page> chunk : Chunks.of(pages, 16)) {
            Reply reply = scripts.run(Script.MEMBERS, partition, call -> chunk.forEach(page -> call.page(place, page)));
            Map<Page, Set<Long>> found = new HashMap<>();
            List<Page> below = new ArrayList<>();
            for (Page page : chunk) {
                Set<Long> members = PageMembers.of(reply.text()).boxed().collect(toCollection(HashSet::new));
                if (members.equals(Set.of(PageMembers.BRANCH)) && page.depth() < Page.MAX_DEPTH) {
                    below.addAll(page.children());
                } else if (!members.isEmpty()) {
                    if (!members.remove(PageMembers.LEAF)) {
                        members.add(PageMembers.DAMAGE);
                    }
                    found.put(page, members);
                }
            }
            if (!found.isEmpty()) {
                leaves.accept(found);
            }
            leaves(partition, place, below, leaves);
        }
    }
}
