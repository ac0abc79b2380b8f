package dev.likes.service.redis;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Brings the items that reads have missed into Redis, by the rule of the {@link Stamp}, and keeps them there. */
@Component
public class Installs {

    private static final int VALUES_PER_CALL = 3000;

    private final Scripts scripts;

    Installs(Scripts scripts) {
        this.scripts = scripts;
    }

    /** Stamps each item that is resident already, or finds fewer residents than its limit. */
    public Map<Long, Stamp> stamp(Partition partition, Map<Long, Long> limits) {
        Reply reply = scripts.run(
                Script.STAMP,
                partition,
                call -> limits.forEach((bizId, limit) -> call.arg(bizId).arg(limit)));
        var stamp = new Stamp(reply.epoch(), reply.number());
        return reply.remainingNumbers().stream().collect(toMap(item -> item, item -> stamp));
    }

    /** Marks resident items as used, unless that was done within {@code recently}. */
    public void renew(Partition partition, List<Long> items, Duration recently) {
        for (List<Long> chunk : Chunks.of(items, Call.MOST_LIKES)) {
            scripts.run(Script.RENEW, partition, call -> {
                call.arg(recently.toMillis());
                chunk.forEach(call::arg);
            });
        }
    }

    /** Installs what is still absent. */
    public boolean install(Partition partition, List<Loaded> items) {
        for (Iterator<Loaded> left = items.iterator(); left.hasNext(); ) {
            List<Loaded> some = new ArrayList<>();
            for (int values = 0;
                    values < VALUES_PER_CALL && left.hasNext();
                    values += some.get(some.size() - 1).values()) {
                some.add(left.next());
            }
            scripts.run(Script.INSTALL, partition, call -> Loaded.addTo(call, some));
        }
        return true;
    }
}
