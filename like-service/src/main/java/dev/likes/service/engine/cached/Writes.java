package dev.likes.service.engine.cached;

import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Partition;
import dev.likes.service.redis.Attempt;
import dev.likes.service.redis.LikeWrites;
import dev.likes.service.redis.WriteResult;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * The one loop that gets a change into Redis, for clicks and bulk work alike: try; then recover, load or split; try again.
 * Concurrent changes of a partition share one script call. A cold like is two calls: the first call stamps
 * the item when it misses, and the second brings along what the {@link Loader} has read.
 */
@Component
class Writes {

    private static final int CHANGES_PER_CALL = 200;

    private final Lanes<Lane, Attempt, WriteResult> lanes;
    private final Loader loader;
    private final Recoveries recoveries;
    private final MeterRegistry meters;

    private record Lane(Partition partition, long clicksStandFrom) {}

    Writes(LikeWrites redis, Loader loader, Recoveries recoveries, Pools pools, MeterRegistry meters) {
        this.lanes = new Lanes<>(
                pools.redis(),
                CHANGES_PER_CALL,
                Attempt::size,
                (lane, attempts) -> counted(
                        lane.partition().type(),
                        attempts,
                        redis.write(lane.partition(), attempts, lane.clicksStandFrom())));
        this.loader = loader;
        this.recoveries = recoveries;
        this.meters = meters;
    }

    /** The result is one that {@link WriteResult#isDone is done}. */
    CompletableFuture<WriteResult> write(Partition partition, Change change, long clicksStandFrom, Deadline deadline) {
        return write(new Lane(partition, clicksStandFrom), Attempt.first(change), deadline);
    }

    private CompletableFuture<WriteResult> write(Lane lane, Attempt attempt, Deadline deadline) {
        return recoveries
                .whenOpen(lane.partition(), deadline, () -> lanes.submit(lane, attempt, deadline))
                .thenCompose(result -> switch (result.outcome().kind()) {
                    case YES, NO -> CompletableFuture.completedFuture(result);
                    case NOT_LOADED -> {
                        var miss = new Loader.Miss(attempt.change().key(), result.item(), result.stamp(), true);
                        yield loader.load(lane.partition(), List.of(miss), deadline)
                                .thenCompose(found -> write(
                                        lane, attempt.bringing(found.get(0).loaded()), deadline));
                    }
                    case PAGE_FULL ->
                        write(lane, attempt.splitting(result.outcome().depth()), deadline);
                    case DEEPER -> write(lane, attempt.namingEveryLevel(), deadline);
                });
    }

    private List<WriteResult> counted(BizType type, List<Attempt> attempts, List<WriteResult> results) {
        Map<String, Integer> clicks = new HashMap<>();
        for (int i = 0; i < attempts.size(); i++) {
            Change change = attempts.get(i).change();
            if (results.get(i).isDone() && change.cause() == Change.Cause.USER) {
                clicks.merge(
                        !results.get(i).changed() ? "unchanged" : change.liked() ? "liked" : "unliked",
                        1,
                        Integer::sum);
            }
        }
        clicks.forEach((result, n) -> meters.counter("likes.writes", "type", type.name(), "result", result)
                .increment(n));
        return results;
    }
}
