package dev.likes.service.engine.cached;

import static java.util.Objects.requireNonNull;

import dev.likes.service.engine.cached.copies.JournalReaders;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.BizType;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Status;
import dev.likes.service.redis.Installs;
import dev.likes.service.redis.Loaded;
import dev.likes.service.redis.Lookup;
import dev.likes.service.redis.Stamp;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Counts, and "did I like these". Concurrent reads of a partition share one look into the copies and Redis. What those lack
 * has no unflushed change, so the store's word on it is current; a bounded part of that is kept in Redis for the next read.
 */
@Component
class Reads {

    /** A look-up is one item in one reaction. A request with more takes several turns, so that small ones get in between. */
    private static final int LOOKUPS_PER_TURN = 1000;

    /** A page is up to 511 rows, where a point read is one. */
    private static final int PAGES_PER_REQUEST = 20;

    private final Lanes<Partition, Question, Cached> lookups;
    private final Lanes<Partition, List<Loaded>, Boolean> installing;
    private final JournalReaders journals;
    private final ReadTracker tracker;
    private final Loader loader;
    private final Recoveries recoveries;

    private record Question(List<LikeKey> keys, int lookups) {}

    /** A status is null where its key is among the batch's misses. */
    private record Cached(List<@Nullable Status> statuses, Map<LikeKey, Lookup> misses, Map<Long, Stamp> stamps) {}

    Reads(
            JournalReaders journals,
            Installs installs,
            ReadTracker tracker,
            Loader loader,
            Recoveries recoveries,
            Pools pools) {
        this.lookups = new Lanes<>(pools.redis(), LOOKUPS_PER_TURN, Question::lookups, this::lookUp);
        this.installing = Lanes.sharing(
                pools.redis(),
                (partition, loads) -> installs.install(
                        partition, loads.stream().flatMap(List::stream).toList()));
        this.journals = journals;
        this.tracker = tracker;
        this.loader = loader;
        this.recoveries = recoveries;
    }

    CompletableFuture<List<Status>> read(BizType type, List<LikeKey> keys, Deadline deadline) {
        double paged = (double) PAGES_PER_REQUEST / keys.size();
        return Futures.inTurns(
                Chunks.of(keys, LOOKUPS_PER_TURN / type.reactions().width()),
                turn -> turn(type, turn, paged, deadline));
    }

    private CompletableFuture<List<Status>> turn(BizType type, List<LikeKey> keys, double paged, Deadline deadline) {
        if (type.partitions() == 1) {
            return share(new Partition(type, 0), keys, paged, deadline);
        }
        Map<LikeKey, Status> found = new ConcurrentHashMap<>(2 * keys.size());
        return Futures.all(
                        type.byPartition(keys, LikeKey::bizId).entrySet(),
                        share -> share(share.getKey(), share.getValue(), paged, deadline)
                                .thenAccept(statuses -> {
                                    Iterator<Status> each = statuses.iterator();
                                    share.getValue().forEach(key -> found.put(key, each.next()));
                                }))
                .thenApply(done ->
                        keys.stream().map(key -> requireNonNull(found.get(key))).toList());
    }

    /** {@code paged} is the part of the keys whose pages may be loaded. */
    private CompletableFuture<List<Status>> share(
            Partition partition, List<LikeKey> keys, double paged, Deadline deadline) {
        var question =
                new Question(keys, keys.size() * partition.type().reactions().width());
        return recoveries
                .whenOpen(partition, deadline, () -> lookups.submit(partition, question, deadline))
                .thenCompose(cached -> {
                    List<Loader.Miss> misses = new ArrayList<>(0);
                    for (int i = 0; i < keys.size(); i++) {
                        if (cached.statuses().get(i) == null) {
                            LikeKey key = keys.get(i);
                            Stamp stamp = cached.stamps().get(key.bizId());
                            boolean wantsPages = stamp != null && misses.size() < paged * keys.size();
                            misses.add(new Loader.Miss(
                                    key, requireNonNull(cached.misses().get(key)), stamp, wantsPages));
                        }
                    }
                    return load(partition, misses, deadline).thenApply(found -> {
                        Iterator<Loader.Found> loaded = found.iterator();
                        List<Status> all = new ArrayList<>(keys.size());
                        cached.statuses()
                                .forEach(status -> all.add(
                                        status != null ? status : loaded.next().status()));
                        return all;
                    });
                });
    }

    /** The answers hold whether or not Redis takes what was read. */
    private CompletableFuture<List<Loader.Found>> load(
            Partition partition, List<Loader.Miss> misses, Deadline deadline) {
        if (misses.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return loader.load(partition, misses, deadline).thenCompose(found -> {
            List<Loaded> kept = found.stream()
                    .map(Loader.Found::loaded)
                    .filter(Objects::nonNull)
                    .toList();
            return kept.isEmpty()
                    ? CompletableFuture.completedFuture(found)
                    : installing.submit(partition, kept, deadline).handle((installed, refused) -> found);
        });
    }

    private List<Cached> lookUp(Partition partition, List<Question> questions) {
        List<LikeKey> keys = new ArrayList<>();
        questions.forEach(question -> keys.addAll(question.keys()));
        Map<LikeKey, Lookup> misses = new LinkedHashMap<>();
        List<@Nullable Status> statuses = journals.lookUp(partition, keys, misses);
        Map<Long, Stamp> stamps = tracker.read(partition, keys, misses);
        List<Cached> shares = new ArrayList<>(questions.size());
        int from = 0;
        for (Question question : questions) {
            shares.add(new Cached(statuses.subList(from, from + question.keys().size()), misses, stamps));
            from += question.keys().size();
        }
        return shares;
    }
}
