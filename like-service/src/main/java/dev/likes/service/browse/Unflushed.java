package dev.likes.service.browse;

import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Backlog;
import dev.likes.service.follow.Backlogs;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reactions;
import dev.likes.service.recovery.Recoveries;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Gathers the changes that a list has to lay over the store's rows. The store must be read after this returns. */
@Component
class Unflushed {

    private final Backlogs backlogs;
    private final ListFlushes flushes;
    private final Recoveries recoveries;

    Unflushed(Backlogs backlogs, ListFlushes flushes, Recoveries recoveries) {
        this.backlogs = backlogs;
        this.flushes = flushes;
        this.recoveries = recoveries;
    }

    /** Those of one reaction that concern the list, in each partition's order. Where a backlog is too long, it waits for a flush. */
    List<Change> of(
            BizType reaction, Collection<Partition> partitions, Predicate<LikeKey> concerns, Deadline deadline) {
        List<Optional<Backlog>> all = recoveries.retrying(
                deadline,
                () -> partitions.stream().map(backlogs::request).toList().stream()
                        .map(deadline::awaitRedis)
                        .toList());
        if (all.contains(Optional.<Backlog>empty())) {
            flush(reaction, deadline);
            return List.of();
        }
        List<Change> changes = new ArrayList<>();
        for (Optional<Backlog> backlog : all) {
            for (Change change : backlog.orElseThrow().changes()) {
                if (change.reaction() == reaction.reaction() && concerns.test(change.key())) {
                    changes.add(change);
                }
            }
        }
        return changes;
    }

    /** Afterwards the store has all that was acknowledged before. */
    void flush(BizType reaction, Deadline deadline) {
        flushes.await(reaction.forReaction(Reactions.FIRST), deadline);
    }
}
