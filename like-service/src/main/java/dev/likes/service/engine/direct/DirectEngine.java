package dev.likes.service.engine.direct;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.engine.KnownLikers;
import dev.likes.service.ledger.LateCounts;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Status;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Records;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** The engine without Redis. Whatever it has acknowledged is stored, so a flush has only the counts to announce. */
@Component
class DirectEngine implements Engine {

    /** A look-up is one item in one reaction. A request with more takes several turns, so that small ones get in between. */
    private static final int LOOKUPS_PER_TURN = 1000;

    private static final Duration BETWEEN_LIVE_READS = Duration.ofMillis(250);

    private final Commits commits;
    private final RememberedClicks clicks;
    private final LateCounts lateCounts;
    private final Presence presence;
    private final Pool flushes;
    private final Lanes<BizType, Question, List<Status>> reads;
    private final Map<Partition, Deadline> nextLiveReads = new ConcurrentHashMap<>();

    private record Question(List<LikeKey> keys, int lookups) {}

    DirectEngine(
            Commits commits,
            RememberedClicks clicks,
            LateCounts lateCounts,
            Presence presence,
            Ledger ledger,
            Records records,
            ItemTable items,
            Pools pools) {
        this.commits = commits;
        this.clicks = clicks;
        this.lateCounts = lateCounts;
        this.presence = presence;
        this.flushes = pools.flushes();
        this.reads = new Lanes<>(pools.store(), LOOKUPS_PER_TURN, Question::lookups, (type, questions) -> {
            List<LikeKey> keys = questions.stream()
                    .flatMap(question -> question.keys().stream())
                    .toList();
            Snapshot snapshot = ledger.inSnapshot(() -> new Snapshot(records, items, type, keys));
            return questions.stream()
                    .map(question ->
                            question.keys().stream().map(snapshot::status).toList())
                    .toList();
        });
    }

    @Override
    public CompletableFuture<Applied> apply(BizType type, Change change, Deadline deadline) {
        return commits.submit(type, new Write(change, Bulk.NO_CLICK_STANDS, null, deadline));
    }

    @Override
    public CompletableFuture<?> edit(
            BizType type, long bizId, LikeNames names, UnaryOperator<ItemRule> edit, Deadline deadline) {
        return commits.submit(
                type, new Write(new Change(bizId, ItemRule.NONE, names), Bulk.NO_CLICK_STANDS, edit, deadline));
    }

    @Override
    public CompletableFuture<List<Status>> read(BizType type, List<LikeKey> keys, Deadline deadline) {
        Refusal turnedAway = presence.refusal();
        if (turnedAway != null) {
            // The store may now lag behind another instance's Redis.
            return CompletableFuture.failedFuture(turnedAway);
        }
        int width = type.reactions().width();
        return Futures.inTurns(
                Chunks.of(keys, LOOKUPS_PER_TURN / width),
                turn -> reads.submit(type, new Question(turn, turn.size() * width), deadline));
    }

    @Override
    public CompletableFuture<List<Change>> unstoredOfItems(BizType type, List<Long> items, Deadline deadline) {
        return completedFuture(List.of());
    }

    @Override
    public CompletableFuture<List<Change>> unstoredOfUser(BizType type, long userId, Deadline deadline) {
        return completedFuture(List.of());
    }

    @Override
    public CompletableFuture<Map<Partition, List<Change>>> unstoredOfUser(
            List<Partition> partitions, long userId, Deadline deadline) {
        return completedFuture(Map.of());
    }

    @Override
    public CompletableFuture<Map<Long, KnownLikers>> knownLikers(
            BizType type, List<Long> items, int each, Deadline deadline) {
        return completedFuture(Map.of());
    }

    @Override
    public CompletableFuture<Map<Long, Long>> leaders(Reaction reaction, int limit, Deadline deadline) {
        return completedFuture(Map.of());
    }

    /** Other instances' commits cannot be seen coming, so a few times a second any item may have moved. */
    @Override
    public CompletableFuture<Optional<Set<Long>>> moved(Partition partition, Deadline deadline) {
        Deadline next = nextLiveReads.get(partition);
        if (next != null && !next.passed()) {
            return completedFuture(Optional.of(Set.of()));
        }
        nextLiveReads.put(partition, Deadline.in(BETWEEN_LIVE_READS));
        return completedFuture(Optional.empty());
    }

    @Override
    public CompletableFuture<?> flush(Collection<Partition> partitions, Deadline deadline) {
        List<BizType> types =
                partitions.stream().map(Partition::type).distinct().toList();
        return forEach(partitions, commits::settle, deadline)
                .thenCompose(settled -> forEach(types, lateCounts::announce, deadline));
    }

    /** A commit that is under way may be bringing a like of the user's. */
    @Override
    public void flushUser(List<Partition> partitions, long userId) {
        partitions.forEach(commits::settle);
    }

    @Override
    public Bulk bulk(BizType type) {
        return new DirectBulk(type, commits, clicks);
    }

    private <T> CompletableFuture<?> forEach(Collection<T> values, Consumer<T> work, Deadline deadline) {
        return Futures.all(
                values,
                value -> flushes.run(deadline, () -> {
                    work.accept(value);
                    return value;
                }));
    }
}
