package dev.likes.service.like;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.cache.Answer;
import dev.likes.service.cache.Lookups;
import dev.likes.service.cache.PartitionClosed;
import dev.likes.service.flush.Flushes;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Pair;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reason;
import dev.likes.service.model.Refusal;
import dev.likes.service.store.Records;
import dev.likes.service.waiting.Batcher;
import dev.likes.service.waiting.Deadline;
import dev.likes.service.waiting.StoreWaits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Counts, and "did I like these". What Redis lacks is loaded within bounds, and the rest is answered from the store. */
@Component
class Statuses {

    private static final int REQUESTS_PER_CALL = 25;
    private static final int CROWD = 8;

    /** A page is up to 511 rows, where a point read is one. */
    private static final int PAGES_PER_REQUEST = 20;

    private final Batcher<Partition, List<Pair>, List<Answer>> reads;
    private final Loader loader;
    private final Flushes flushes;
    private final Records records;
    private final StoreWaits storeWaits;

    Statuses(Lookups lookups, Loader loader, Flushes flushes, Records records, StoreWaits storeWaits) {
        this.reads = new Batcher<>(
                "read", REQUESTS_PER_CALL, CROWD, (partition, requests) -> readTogether(lookups, partition, requests));
        this.loader = loader;
        this.flushes = flushes;
        this.records = records;
        this.storeWaits = storeWaits;
    }

    record Status(long bizId, boolean liked, long count) {}

    /** The status of each of these distinct items, in their order. The user may be {@link Pair#NO_USER}. */
    List<Status> of(BizType type, List<Long> bizIds, long userId, Deadline deadline) {
        List<Pair> pairs = bizIds.stream().map(bizId -> new Pair(bizId, userId)).toList();
        Map<Long, Answer> answers = read(type, pairs, deadline);
        List<Pair> missed = missed(pairs, answers);
        if (!missed.isEmpty()) {
            load(type, missed, deadline);
            answers.putAll(read(type, missed, deadline));
            List<Pair> uncached = missed(missed, answers);
            if (!uncached.isEmpty()) {
                answers.putAll(storeWaits.read(deadline, () -> fromStore(type, uncached, answers)));
            }
        }
        return bizIds.stream()
                .map(bizId -> {
                    Answer answer = requireNonNull(answers.get(bizId));
                    return new Status(bizId, answer.yes(), answer.count());
                })
                .toList();
    }

    /** Asks all partitions at once. */
    private Map<Long, Answer> read(BizType type, List<Pair> pairs, Deadline deadline) {
        record Asked(Partition partition, List<Pair> pairs, Future<List<Answer>> answers) {}
        List<Asked> asked = new ArrayList<>();
        type.byPartition(pairs, Pair::bizId)
                .forEach((partition, share) -> asked.add(new Asked(partition, share, reads.submit(partition, share))));

        Map<Long, Answer> answers = new HashMap<>(2 * pairs.size());
        for (Asked share : asked) {
            List<Answer> replies;
            try {
                replies = deadline.awaitRedis(share.answers());
            } catch (PartitionClosed closed) {
                replies = flushes.recovering(
                        share.partition(),
                        deadline,
                        () -> deadline.awaitRedis(reads.submit(share.partition(), share.pairs())));
            }
            for (int i = 0; i < replies.size(); i++) {
                answers.put(share.pairs().get(i).bizId(), replies.get(i));
            }
        }
        return answers;
    }

    private void load(BizType type, List<Pair> missed, Deadline deadline) {
        List<Pair> bounded = IntStream.range(0, missed.size())
                .mapToObj(i -> i < PAGES_PER_REQUEST
                        ? missed.get(i)
                        : new Pair(missed.get(i).bizId(), Pair.NO_USER))
                .toList();
        type.byPartition(bounded, Pair::bizId).forEach((partition, share) -> {
            try {
                storeWaits.await(deadline, () -> loader.request(partition, new Loader.Wanted(share, false)));
            } catch (Refusal refusal) {
                // Reads need not cache.
                if (refusal.reason() != Reason.REDIS_FULL
                        && refusal.reason() != Reason.REDIS_READ_ONLY
                        && !(refusal instanceof PartitionClosed)) {
                    throw refusal;
                }
            }
        });
    }

    /** Whatever Redis lacks has no unflushed change, so the store's word on it is current. */
    private Map<Long, Answer> fromStore(BizType type, List<Pair> pairs, Map<Long, Answer> cached) {
        Set<Pair> liked =
                records.existing(type, pairs.stream().filter(Pair::hasUser).toList());
        Map<Long, ItemCount> counts = records.counts(
                type,
                pairs.stream()
                        .map(Pair::bizId)
                        .filter(item -> !requireNonNull(cached.get(item)).hasCount())
                        .toList());
        return pairs.stream().collect(toMap(Pair::bizId, pair -> {
            Answer partial = requireNonNull(cached.get(pair.bizId()));
            long count = partial.hasCount()
                    ? partial.count()
                    : counts.getOrDefault(pair.bizId(), ItemCount.none(pair.bizId()))
                            .count();
            return new Answer(liked.contains(pair) ? Answer.Kind.YES : Answer.Kind.NO, count, 0);
        }));
    }

    private static List<Pair> missed(List<Pair> pairs, Map<Long, Answer> answers) {
        return pairs.stream()
                .filter(pair -> requireNonNull(answers.get(pair.bizId())).missing())
                .toList();
    }

    private static List<List<Answer>> readTogether(Lookups lookups, Partition partition, List<List<Pair>> requests) {
        List<Answer> all =
                lookups.read(partition, requests.stream().flatMap(List::stream).toList());
        List<List<Answer>> shares = new ArrayList<>(requests.size());
        int from = 0;
        for (List<Pair> request : requests) {
            shares.add(all.subList(from, from + request.size()));
            from += request.size();
        }
        return shares;
    }
}
