package dev.likes.service.redis;

import dev.likes.service.model.Change;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/**
 * When users last clicked, also where that changed nothing. A partition remembers this only while it is watched, so that an
 * import, a catch-up or a merge undoes no click that it could not see in the store.
 */
@Component
public class Clicks {

    /** The partitions share this number, and forget their oldest clicks beyond it. */
    static final int MOST_OF_A_TYPE = 1_000_000;

    private final Scripts scripts;

    Clicks(Scripts scripts) {
        this.scripts = scripts;
    }

    /** Has clicks remembered for at least that long from now. It gives the partition's time, and what was left of an earlier watch. */
    public <T> T watch(Partition partition, Duration time, BiFunction<Long, Duration, T> result) {
        Reply reply = scripts.run(Script.WATCH, partition, call -> call.clicks().arg(time.toMillis()));
        return result.apply(reply.number(), Duration.ofMillis(reply.number()));
    }

    /** Those of the changes that no remembered click has overtaken, by the rule that the write applies again. */
    public List<Change> standing(Partition partition, List<Change> changes) {
        boolean exclusive = partition.type().reactions().exclusive();
        List<Change> standing = new ArrayList<>();
        for (List<Change> chunk : Chunks.of(changes, Call.MOST_LIKES)) {
            Reply clicked = scripts.run(Script.CLICKED, partition, call -> {
                call.clicks();
                chunk.forEach(change -> call.arg(change.key().bizId() + " "
                        + change.key().userId() + (exclusive ? "" : JournalLines.mark(change.reaction()))));
            });
            for (Change change : chunk) {
                if (clicked.number() < Math.max(1, change.at())) {
                    standing.add(change);
                }
            }
        }
        return standing;
    }
}
