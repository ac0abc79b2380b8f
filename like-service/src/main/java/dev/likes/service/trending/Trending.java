package dev.likes.service.trending;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Deadline;
import dev.likes.service.batching.Ticker;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.ids.Names;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Ranked;
import dev.likes.service.model.Window;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.StoreBulkhead;
import dev.likes.service.store.Trends;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The items with the most likes within a window. A ranking that is in use is renewed in the background, so nobody waits. */
@Component
public class Trending implements AutoCloseable {

    private static final int MOST_ITEMS = 100;
    private static final Duration RENEW_EVERY = Duration.ofSeconds(2);
    private static final Duration GOOD_FOR = Duration.ofSeconds(10);
    private static final Duration IN_USE_FOR = Duration.ofMinutes(10);
    private static final Comparator<Score> BEST_FIRST = Comparator.comparingLong(Score::likes)
            .thenComparingLong(Score::bizId)
            .reversed();

    private final WindowList windows;
    private final Trends trends;
    private final Catalog catalog;
    private final NameTable.Reader names;
    private final StoreBulkhead bulkhead;
    private final Map<Subject, Ranking> latest = new ConcurrentHashMap<>();
    private final Map<Subject, Deadline> inUseUntil = new ConcurrentHashMap<>();
    private final Batcher<Subject, Boolean, List<Ranked>> renewals =
            Batcher.sharing("trending", (subject, asked) -> renew(subject));
    private final Ticker ticker = new Ticker("trending");

    Trending(WindowList windows, Trends trends, Catalog catalog, NameTable names, StoreBulkhead bulkhead) {
        this.windows = windows;
        this.trends = trends;
        this.catalog = catalog;
        this.names = names.reader();
        this.bulkhead = bulkhead;
    }

    private record Subject(BizType reaction, Duration length) {}

    private record Ranking(List<Ranked> items, Deadline stale) {}

    private record Score(long bizId, long likes) {}

    /** Up to 100 items, the most liked first. */
    public List<Ranked> top(BizType reaction, String window) {
        var subject = new Subject(reaction, windows.named(reaction, window));
        inUseUntil.put(subject, Deadline.in(IN_USE_FOR));
        Ranking ranking = latest.get(subject);
        return ranking != null && !ranking.stale().passed()
                ? ranking.items()
                : bulkhead.await(Deadline.forRequest(), () -> renewals.submit(subject, true));
    }

    /** A renewal that fails needs no report: once the ranking is stale, requests meet the failure themselves. */
    @EventListener(ApplicationReadyEvent.class)
    void start() {
        ticker.every(RENEW_EVERY, () -> {
            inUseUntil.values().removeIf(Deadline::passed);
            latest.keySet().retainAll(inUseUntil.keySet());
            inUseUntil.keySet().forEach(subject -> renewals.start(subject, true));
        });
    }

    @Override
    public void close() {
        ticker.close();
    }

    private List<Ranked> renew(Subject subject) {
        Deadline stale = Deadline.in(GOOD_FOR);
        BizType type = subject.reaction();
        Window window = WindowList.find(trends.windows(), type, subject.length());
        if (window == null || window.phase() != Window.Phase.READY) {
            throw new Refusal(
                    Reason.RECOVERING,
                    "The " + Window.spelled(subject.length()) + " ranking of " + type.name()
                            + " is still being filled from the stored likes; repeat the request");
        }
        List<Score> best = rank(
                type,
                window,
                Math.max(window.firstBucket(), window.startAt(catalog.now().toEpochMilli())));
        Names texts = Names.ofItems(names, type, best.stream().map(Score::bizId));
        List<Ranked> items = best.stream()
                .map(item -> new Ranked(texts.of(item.bizId()), item.likes()))
                .toList();
        latest.put(subject, new Ranking(items, stale));
        return items;
    }

    /** A stored sum may still include buckets that have left the window. So it reads on until no unread item could make the list. */
    private List<Score> rank(BizType type, Window window, long start) {
        for (int rows = MOST_ITEMS; ; rows *= 4) {
            List<Trends.Stored> stored = trends.top(type, window, rows);
            List<Score> best = stored.stream()
                    .map(leader -> new Score(
                            leader.trend().bizId(), leader.trend().from(start).likes()))
                    .filter(item -> item.likes() > 0)
                    .sorted(BEST_FIRST)
                    .limit(MOST_ITEMS)
                    .toList();
            if (stored.size() < rows) {
                return best;
            }
            Trends.Stored last = stored.get(rows - 1);
            if (best.size() == MOST_ITEMS
                    && BEST_FIRST.compare(
                                    best.get(MOST_ITEMS - 1),
                                    new Score(last.trend().bizId(), last.likes()))
                            <= 0) {
                return best;
            }
        }
    }
}
