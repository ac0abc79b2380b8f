package dev.likes.service.admin.jobs;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.engine.Engine;
import dev.likes.service.ledger.Anonymizer;
import dev.likes.service.ledger.UnlikedItems;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Reaction;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Erasing a user and purging an item. Each returns how many likes it removed. */
@Component
class Removals {

    private final StoredLikes stored;
    private final UserTraces traces;
    private final Anonymizer anonymizer;
    private final UnlikedItems unliked;
    private final Engine engine;

    Removals(StoredLikes stored, UserTraces traces, Anonymizer anonymizer, UnlikedItems unliked, Engine engine) {
        this.stored = stored;
        this.traces = traces;
        this.anonymizer = anonymizer;
        this.unliked = unliked;
        this.engine = engine;
    }

    long erase(Job job, Run run) {
        List<BizType> types = stored.typesOf(job);
        Instant since = requireNonNullElse(job.since(), Instant.EPOCH);
        long removed = stored.remove(stored.ofUser(types, job.source().number(), since), run, (reaction, likes) -> {});
        if (job.endsUser() && !run.dry()) {
            traces.remove(types, job.source().number(), Id.NO_USER);
            anonymizer.forget(job.source());
        }
        return removed;
    }

    long purge(Job job, Run run) {
        BizType type = stored.typesOf(job).get(0);
        long item = job.source().number();
        engine.flush(List.of(type.partitionOf(item)));
        List<Reaction> reactions =
                job.reaction() == null ? type.eachReaction() : List.of(new Reaction(type, job.reaction()));
        long removed = stored.remove(stored.ofItem(reactions, item), run, (reaction, likes) -> {});
        if (item < 0 && !run.dry()) {
            // Its text should not outlive it.
            unliked.forget(type.partitionOf(item), List.of(item), Long.MAX_VALUE);
        }
        return removed;
    }
}
