package dev.likes.service.engine.cached.marks;

import dev.likes.service.engine.Marks;
import dev.likes.service.ledger.MarkWriter;
import dev.likes.service.model.Id;
import dev.likes.service.model.UserMark;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.MarkFeed;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.UserTable;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/**
 * Keeps all marks on every instance, so that a request asks no server. An instance looks for new ones ten times a second: in Redis,
 * and in the store where Redis does not answer or has missed some. What a look has found is good for {@link #GOOD_FOR} from its
 * start, and whoever sets a mark waits that long before they acknowledge it.
 */
@Component
class SharedMarks implements Marks, AutoCloseable {

    private static final Duration GOOD_FOR = Duration.ofMillis(300);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    /** An instance may have died between its commit and its word to Redis. */
    private static final Duration BETWEEN_STORE_LOOKS = Duration.ofSeconds(5);

    private final UserTable table;
    private final MarkFeed feed;
    private final MarkWriter writer;
    private final Pool store;
    private final Clock clock;
    private final MarkIndex index = new MarkIndex();
    private final Ticker ticker = new Ticker("marks");

    private volatile long version;
    private volatile Deadline goodUntil = Deadline.in(Duration.ZERO);
    private volatile Deadline redisGoodUntil = Deadline.in(Duration.ZERO);
    private volatile CompletableFuture<Boolean> nextLook = new CompletableFuture<>();
    private volatile RuntimeException obstacle = new Refusal(Reason.REDIS_UNAVAILABLE, "Redis did not answer in time");
    private volatile boolean lostByRedis;
    private Deadline storeDue = Deadline.in(BETWEEN_STORE_LOOKS);

    SharedMarks(UserTable table, MarkFeed feed, MarkWriter writer, Pools pools, Clock clock) {
        this.table = table;
        this.feed = feed;
        this.writer = writer;
        this.store = pools.store();
        this.clock = clock;
        table.since(0).forEach(this::learn);
        ticker.nowAndEvery(BETWEEN_LOOKS, this::lookInRedis);
        ticker.every(BETWEEN_LOOKS, this::lookInStore);
    }

    @Override
    public CompletableFuture<UserMark> of(long userId, Deadline deadline) {
        CompletableFuture<Boolean> look = nextLook;
        return goodUntil.passed()
                ? deadline.limit(look.copy(), () -> obstacle).thenCompose(looked -> of(userId, deadline))
                : CompletableFuture.completedFuture(index.get(userId));
    }

    @Override
    public void edit(List<Id> users, UnaryOperator<UserMark> edit) {
        MarkWriter.Saved saved = writer.save(users, edit, version);
        var entry = new MarkFeed.Entry(saved.previous(), saved.version(), saved.marks());
        feed.add(entry);
        do {
            Background.pause(GOOD_FOR);
            // If Redis has lost it meanwhile, some instance may not have seen it.
        } while (feed.add(entry));
    }

    @Override
    public void close() {
        ticker.close();
    }

    private void lookInRedis() {
        Deadline until = Deadline.in(GOOD_FOR);
        try {
            List<MarkFeed.Entry> entries = feed.from(version);
            // With not even this instance's own version, Redis has lost its data, and perhaps later marks with it.
            lostByRedis = entries.isEmpty();
            if (!entries.isEmpty() && entries.stream().allMatch(this::learn)) {
                redisGoodUntil = until.plus(BETWEEN_LOOKS.negated());
                confirm(until);
            }
        } catch (RuntimeException failure) {
            obstacle = failure;
        }
    }

    private void lookInStore() {
        if (!redisGoodUntil.passed() && !storeDue.passed()) {
            return;
        }
        Deadline until = Deadline.in(GOOD_FOR);
        storeDue = Deadline.in(BETWEEN_STORE_LOOKS);
        try {
            Futures.await(store.run(Deadline.forRequest(), this::readOn));
            confirm(until);
            if (lostByRedis) {
                lostByRedis = false;
                feed.add(new MarkFeed.Entry(version, version, List.of()));
            }
        } catch (RuntimeException failure) {
            obstacle = failure;
        }
    }

    private boolean readOn() {
        List<UserTable.Row> rows = new ArrayList<>();
        table.since(version).forEach(rows::addAll);
        learn(rows);
        return true;
    }

    /** Returns false if marks before these are missing. */
    private synchronized boolean learn(MarkFeed.Entry entry) {
        if (entry.previous() <= version && entry.version() > version) {
            entry.marks().forEach(this::put);
            version = entry.version();
        }
        return entry.version() <= version;
    }

    /** Rows in the order of their versions. Redis may have brought later marks meanwhile. */
    private synchronized void learn(List<UserTable.Row> rows) {
        long known = version;
        for (UserTable.Row row : rows) {
            if (row.version() >= known) {
                put(row.mark());
                version = row.version();
            }
        }
    }

    private void put(UserMark mark) {
        index.put(mark, clock.millis() - UserMark.KEPT_FOR.toMillis());
    }

    private void confirm(Deadline until) {
        CompletableFuture<Boolean> look;
        synchronized (this) {
            goodUntil = until.nanoTime() - goodUntil.nanoTime() > 0 ? until : goodUntil;
            look = nextLook;
            nextLook = new CompletableFuture<>();
        }
        look.complete(true);
    }
}
