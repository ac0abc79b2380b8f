package dev.likes.service.like;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Durabilities;
import dev.likes.service.cache.LikeWrites;
import dev.likes.service.cache.PartitionClosed;
import dev.likes.service.cache.WriteResult;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.store.StoreBulkhead;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Likes and unlikes. Concurrent ones on a partition share one script call. */
@Component
class Likes {
    private static final int CHANGES_PER_CALL = 200;

    private final Batcher<Partition, LikeWrites.Attempt, WriteResult> writes;
    private final Batcher<Partition, Page, Page> splits;
    private final Loader loader;
    private final Recoveries recoveries;
    private final FlushCoordinator flushes;
    private final StoreBulkhead bulkhead;
    private final Durabilities durabilities;

    Likes(
            LikeWrites cache,
            Loader loader,
            Recoveries recoveries,
            FlushCoordinator flushes,
            StoreBulkhead bulkhead,
            Durabilities durabilities,
            MeterRegistry meters) {
        this.writes = new Batcher<>("write", CHANGES_PER_CALL, (partition, attempts) -> {
            List<WriteResult> results = cache.write(partition, attempts);
            count(meters, partition.type(), attempts, results);
            return results;
        });
        this.splits = Batcher.running("split", CHANGES_PER_CALL, cache::split);
        this.loader = loader;
        this.recoveries = recoveries;
        this.flushes = flushes;
        this.bulkhead = bulkhead;
        this.durabilities = durabilities;
    }

    /** Gives or takes back a like. The result says whether that changed anything, and the counts after it. */
    WriteResult set(BizType type, Change change) {
        Deadline deadline = Deadline.forRequest();
        Partition partition = type.partitionOf(change.key().bizId());
        WriteResult result = write(partition, change, deadline);
        if (durabilities.of(partition, result.position().epoch()) == BizType.Durability.WRITE_THROUGH) {
            // A repeat waits too: the first attempt, which it stands on, may not be stored yet.
            bulkhead.await(deadline, () -> flushes.request(partition)).requireCovers(result.position());
        }
        return result;
    }

    /** Tries; then recovers, loads or splits; and tries again. Each wait throws once the deadline has passed. */
    private WriteResult write(Partition partition, Change change, Deadline deadline) {
        for (boolean repeat = false; ; repeat = true) {
            try {
                WriteResult result =
                        deadline.awaitRedis(writes.submit(partition, new LikeWrites.Attempt(change, repeat)));
                switch (result.outcome()) {
                    case CHANGED, UNCHANGED -> {
                        return result;
                    }
                    case NOT_LOADED -> load(result.item().missingIn(partition), change.key(), deadline);
                    case PAGE_FULL ->
                        deadline.awaitRedis(splits.submit(
                                partition.forReaction(change.reaction()), Page.of(change.key(), result.depth())));
                    case DEEPER -> {}
                }
            } catch (PartitionClosed closed) {
                recoveries.await(partition, deadline);
            }
        }
    }

    private void load(List<Partition> reactions, LikeKey key, Deadline deadline) {
        bulkhead.awaitAll(
                deadline,
                () -> reactions.stream()
                        .map(reaction -> loader.request(reaction, Loader.Wanted.forWrites(List.of(key))))
                        .toList());
    }

    private static void count(
            MeterRegistry meters, BizType type, List<LikeWrites.Attempt> attempts, List<WriteResult> results) {
        Map<String, Integer> byResult = new HashMap<>();
        for (int i = 0; i < attempts.size(); i++) {
            if (results.get(i).isDone()) {
                byResult.merge(
                        !results.get(i).changed()
                                ? "unchanged"
                                : attempts.get(i).change().liked() ? "liked" : "unliked",
                        1,
                        Integer::sum);
            }
        }
        byResult.forEach((result, n) -> meters.counter("likes.writes", "type", type.name(), "result", result)
                .increment(n));
    }
}
