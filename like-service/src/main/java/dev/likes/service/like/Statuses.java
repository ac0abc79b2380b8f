package dev.likes.service.like;

import static java.util.Objects.requireNonNull;

import dev.likes.service.access.Caller;
import dev.likes.service.batching.Deadline;
import dev.likes.service.browse.NewestLikers;
import dev.likes.service.cache.ItemLookup;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Partition;
import dev.likes.service.store.Records;
import dev.likes.service.store.StoreBulkhead;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Counts, and "did I like these". It asks Redis, loads a bounded part of what Redis lacks, and reads the rest from the
 * store. Each of those steps covers all types and partitions at once.
 */
@Component
public class Statuses {
    /** A page is up to 511 rows, where a point read is one. */
    private static final int PAGES_PER_REQUEST = 20;

    private static final int LOADS_PER_REQUEST = 20;
    private static final Set<Reason> NO_CACHING = Set.of(Reason.REDIS_FULL, Reason.REDIS_READ_ONLY, Reason.RECOVERING);

    private final CacheReads cache;
    private final Loader loader;
    private final Records records;
    private final StoreBulkhead bulkhead;
    private final MissLimit missLimit;
    private final NewestLikers newestLikers;

    Statuses(
            CacheReads cache,
            Loader loader,
            Records records,
            StoreBulkhead bulkhead,
            MissLimit missLimit,
            NewestLikers newestLikers) {
        this.newestLikers = newestLikers;
        this.cache = cache;
        this.loader = loader;
        this.records = records;
        this.bulkhead = bulkhead;
        this.missLimit = missLimit;
    }

    /**
     * Who asks.
     *
     * @param userId may be {@link LikeKey#NO_USER}
     * @param limitKey what tells this caller from others of the public, or null for a business service
     */
    public record Reader(long userId, @Nullable Object limitKey) {

        /** The service itself, which asks for counts alone. */
        public static final Reader SERVICE = new Reader(LikeKey.NO_USER, null);

        public static Reader of(Caller caller, HttpServletRequest request) {
            long user = caller.user().number();
            if (caller.role() != Caller.Role.PUBLIC) {
                return new Reader(user, null);
            }
            return new Reader(user, user == LikeKey.NO_USER ? request.getRemoteAddr() : user);
        }

        public Reader withoutUser() {
            return new Reader(LikeKey.NO_USER, limitKey);
        }
    }

    /** A loaded look-up of each of these distinct items. */
    public Map<Long, ItemLookup> of(BizType type, List<Id> items, Reader reader, Deadline deadline) {
        return requireNonNull(of(Map.of(type, items), reader, deadline).get(type));
    }

    /** The newest likers of those items that have any. */
    Map<Long, List<Listed>> likers(
            BizType type, Map<Long, ItemLookup> found, int each, Reader reader, Deadline deadline) {
        List<Long> liked = new ArrayList<>(found.size());
        found.forEach((item, lookup) -> {
            if (lookup.first().count() > 0) {
                liked.add(item);
            }
        });
        return newestLikers.of(
                type,
                liked,
                each,
                deadline,
                reads -> missLimit.inTurn(reader.limitKey(), deadline, () -> {
                    reads.run();
                    return liked;
                }));
    }

    /** For each type, a loaded look-up of each of its distinct items. */
    Map<BizType, Map<Long, ItemLookup>> of(Map<BizType, List<Id>> items, Reader reader, Deadline deadline) {
        Map<Partition, List<LikeKey>> asked = new HashMap<>();
        Map<BizType, Map<Long, ItemLookup>> found = new HashMap<>();
        items.forEach((type, ids) -> {
            asked.putAll(type.byPartition(
                    ids.stream()
                            .map(id -> new LikeKey(id.number(), reader.userId()))
                            .toList(),
                    LikeKey::bizId));
            found.put(type, new HashMap<>(2 * ids.size()));
        });
        Map<Partition, List<LikeKey>> missed = readCache(asked, found, deadline);
        return missed.isEmpty()
                ? found
                : missLimit.inTurn(reader.limitKey(), deadline, () -> {
                    load(missed, deadline);
                    readStore(readCache(missed, found, deadline), found, deadline);
                    return found;
                });
    }

    /** Adds Redis's answers to {@code found}, and returns the keys that it does not have. */
    private Map<Partition, List<LikeKey>> readCache(
            Map<Partition, List<LikeKey>> asked, Map<BizType, Map<Long, ItemLookup>> found, Deadline deadline) {
        Map<Partition, List<LikeKey>> missed = new HashMap<>();
        cache.read(asked, deadline).forEach((partition, lookups) -> {
            List<LikeKey> keys = requireNonNull(asked.get(partition));
            Map<Long, ItemLookup> ofType = requireNonNull(found.get(partition.type()));
            for (int i = 0; i < keys.size(); i++) {
                ofType.put(keys.get(i).bizId(), lookups.get(i));
                if (!lookups.get(i).loaded()) {
                    missed.computeIfAbsent(partition, key -> new ArrayList<>()).add(keys.get(i));
                }
            }
        });
        return missed;
    }

    /** Beyond the first pages, it loads counts alone. */
    private void load(Map<Partition, List<LikeKey>> missed, Deadline deadline) {
        var pages = new AtomicInteger();
        try {
            bulkhead.awaitAll(
                    deadline,
                    () -> missed.entrySet().stream()
                            .limit(LOADS_PER_REQUEST)
                            .flatMap(share -> {
                                var wanted = Loader.Wanted.forReads(share.getValue().stream()
                                        .map(key -> pages.incrementAndGet() <= PAGES_PER_REQUEST
                                                ? key
                                                : new LikeKey(key.bizId(), LikeKey.NO_USER))
                                        .toList());
                                return share.getKey().eachReaction().stream()
                                        .map(reaction -> loader.request(reaction, wanted));
                            })
                            .toList());
        } catch (Refusal refusal) {
            if (!NO_CACHING.contains(refusal.reason())) {
                throw refusal;
            }
        }
    }

    /** Whatever Redis lacks has no unflushed change, so the store's word on it is current. */
    private void readStore(
            Map<Partition, List<LikeKey>> uncached, Map<BizType, Map<Long, ItemLookup>> found, Deadline deadline) {
        if (uncached.isEmpty()) {
            return;
        }
        Map<BizType, List<LikeKey>> byType = new LinkedHashMap<>();
        uncached.forEach((partition, keys) -> byType.computeIfAbsent(partition.type(), type -> new ArrayList<>())
                .addAll(keys));
        List<Supplier<Map<Long, ItemLookup>>> reads = new ArrayList<>();
        byType.forEach((type, keys) ->
                reads.add(() -> StoredStatuses.complete(records, type, keys, requireNonNull(found.get(type)))));
        Iterator<Map<Long, ItemLookup>> answers =
                bulkhead.readAll(deadline, reads).iterator();
        byType.keySet().forEach(type -> requireNonNull(found.get(type)).putAll(answers.next()));
    }
}
