package dev.likes.service.cache;

import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.settings.LikeSettings;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Brings items into Redis. A load stamps its items, reads the store, then installs. A stamped item cannot be evicted
 * for the minimum residence, and an install later than that is refused. So a page that is absent at the install was
 * absent, and therefore unchanged, all along, and what the store said is still true.
 */
@Component
public class Installs {

    /** How long an item stays at least; also how long a load may take. */
    public static final Duration MINIMUM_RESIDENCE = Duration.ofSeconds(3);

    private static final int VALUES_PER_CALL = 3000;

    private final Scripts scripts;
    private final LikeSettings.Cache settings;

    Installs(Scripts scripts, LikeSettings settings) {
        this.scripts = scripts;
        this.settings = settings.cache();
    }

    /** Leave to load these items, given at a time in an epoch. */
    public record Stamp(long epoch, long time, Set<Long> items) {}

    /** Stamps all the required items, and as many of the optional ones as the budget has room for. */
    public Stamp stamp(Partition partition, Collection<Long> required, Collection<Long> optional) {
        Reply reply = scripts.run(Script.STAMP, partition, call -> {
            call.arg(settings.budgetOf(partition)).arg(required.size());
            required.forEach(call::arg);
            optional.forEach(call::arg);
        });
        return new Stamp(reply.epoch(), reply.number(), new HashSet<>(reply.remainingNumbers()));
    }

    /** Installs what is still absent. Every page's item must be among the counts. */
    public void install(Partition partition, Stamp stamp, Map<Long, Long> counts, Map<Page, List<Long>> pages) {
        Map<Long, Long> countsLeft = counts;
        Iterator<Map.Entry<Page, List<Long>>> remaining = pages.entrySet().iterator();
        do {
            Map<Page, List<Long>> some = new HashMap<>();
            for (int values = 0; values < VALUES_PER_CALL && remaining.hasNext(); ) {
                var page = remaining.next();
                some.put(page.getKey(), page.getValue());
                values += 5 + page.getValue().size();
            }
            installSome(partition, stamp, countsLeft, some);
            countsLeft = Map.of();
        } while (remaining.hasNext());
    }

    private void installSome(Partition partition, Stamp stamp, Map<Long, Long> counts, Map<Page, List<Long>> pages) {
        scripts.runIn(stamp.epoch(), Script.INSTALL, partition, call -> {
            call.arg(stamp.time() + MINIMUM_RESIDENCE.toMillis()).arg(counts.size());
            counts.forEach((bizId, count) -> call.arg(count).arg(bizId));
            pages.forEach((page, users) -> {
                call.path(page).arg(page.depth()).arg(users.size());
                users.forEach(call::arg);
            });
        });
    }
}
