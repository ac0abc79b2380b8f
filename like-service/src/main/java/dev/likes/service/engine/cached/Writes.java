package dev.likes.service.engine.cached;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.RuledOut;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.redis.Attempt;
import dev.likes.service.redis.LikeWrites;
import dev.likes.service.redis.WriteResult;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * The one loop that gets a change into Redis, for clicks and bulk work alike: try; then recover, load or split; try again.
 * Concurrent changes of a partition share one script call. A like of an item that Redis lacks takes two: the first
 * stamps the item, and the second brings along what the {@link Loader} has read.
 */
@Component
class Writes {

    private static final int CHANGES_PER_CALL = 200;

    private final Lanes<Lane, Attempt, WriteResult> lanes;
    private final Loader loader;
    private final Recoveries recoveries;

    private record Lane(Partition partition, long clicksStandFrom) {}

    Writes(LikeWrites redis, Loader loader, Recoveries recoveries, Pools pools) {
        this.lanes = new Lanes<>(
                pools.redis(),
                CHANGES_PER_CALL,
                Attempt::size,
                (lane, attempts) -> redis.write(lane.partition(), attempts, lane.clicksStandFrom()));
        this.loader = loader;
        this.recoveries = recoveries;
    }

    /** The result's outcome is YES or NO. It fails with {@link RuledOut} if the item's rule is in the way. */
    CompletableFuture<WriteResult> write(Partition partition, Change change, long clicksStandFrom, Deadline deadline) {
        return write(new Lane(partition, clicksStandFrom), Attempt.first(change), deadline);
    }

    /** Sets the rule that an edit makes of the item's. It starts from a guess at that, and learns the true one if the guess is wrong. */
    CompletableFuture<WriteResult> edit(
            Partition partition, ItemRule guess, Function<ItemRule, Change> edit, Deadline deadline) {
        return Futures.catching(
                write(new Lane(partition, Bulk.NO_CLICK_STANDS), Attempt.replacing(guess, edit.apply(guess)), deadline),
                RuledOut.class,
                other -> edit(partition, other.rule(), edit, deadline));
    }

    private CompletableFuture<WriteResult> write(Lane lane, Attempt attempt, Deadline deadline) {
        return recoveries
                .whenOpen(lane.partition(), deadline, () -> lanes.submit(lane, attempt, deadline))
                .thenCompose(result -> switch (result.outcome().kind()) {
                    case YES, NO -> CompletableFuture.completedFuture(result);
                    case RULED -> throw new RuledOut(result.item().rule());
                    case NOT_LOADED -> {
                        LikeKey key = attempt.change().key();
                        // A new rule needs no page.
                        var miss = new Loader.Miss(
                                attempt.change().rule() == null ? key : new LikeKey(key.bizId(), LikeKey.NO_USER),
                                result.item(),
                                result.stamp(),
                                true);
                        yield loader.load(lane.partition(), List.of(miss), deadline)
                                .thenCompose(found -> write(
                                        lane, attempt.bringing(found.get(0).loaded()), deadline));
                    }
                    case PAGE_FULL ->
                        write(lane, attempt.splitting(result.outcome().depth()), deadline);
                    case DEEPER -> write(lane, attempt.namingEveryLevel(), deadline);
                });
    }
}
