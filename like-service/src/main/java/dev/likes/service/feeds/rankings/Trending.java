package dev.likes.service.feeds.rankings;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Ranked;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Window;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import dev.likes.service.store.Trends;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.springframework.stereotype.Component;

/** The items with the most likes within a window. A ranking that is in use is renewed in the background. */
@Component
public class Trending {

    private static final int MOST_ITEMS = 100;
    private static final Duration RENEWED_AFTER = Duration.ofSeconds(2);
    private static final Duration GOOD_FOR = Duration.ofSeconds(10);
    private static final Comparator<Score> BEST_FIRST = Comparator.comparingLong(Score::likes)
            .thenComparingLong(Score::bizId)
            .reversed();

    private final WindowList windows;
    private final Trends trends;
    private final Catalog catalog;
    private final NameTable names;
    private final ItemTable items;
    private final AsyncLoadingCache<Subject, List<Ranked>> latest;

    Trending(WindowList windows, Trends trends, Catalog catalog, NameTable names, ItemTable items, Pools pools) {
        this.items = items;
        this.windows = windows;
        this.trends = trends;
        this.catalog = catalog;
        this.names = names;
        this.latest = Caffeine.newBuilder()
                .refreshAfterWrite(RENEWED_AFTER)
                .expireAfterWrite(GOOD_FOR)
                .executor(Runnable::run)
                .buildAsync((subject, unused) -> pools.store().run(Deadline.forRequest(), () -> read(subject)));
    }

    private record Subject(Reaction reaction, Duration length, Audience audience) {}

    private record Score(long bizId, long likes) {}

    /** Up to 100 items, the most liked first. */
    public CompletableFuture<List<Ranked>> top(Reaction reaction, String window, Audience audience) {
        return latest.get(new Subject(reaction, windows.named(reaction.type(), window), audience));
    }

    private List<Ranked> read(Subject subject) {
        BizType type = subject.reaction().type();
        Window window = trends.window(type, subject.length().toSeconds());
        if (window == null || window.phase() != Window.Phase.READY) {
            throw new Refusal(
                    Reason.RECOVERING,
                    "The " + Window.spelled(subject.length()) + " ranking of " + type.name()
                            + " is still being filled from the stored likes; repeat the request");
        }
        List<Score> best = rank(subject, window, Math.max(window.firstBucket(), window.startAt(catalog.now())));
        Names texts = Names.ofItems(names, type, best.stream().map(Score::bizId));
        return best.stream()
                .map(item -> new Ranked(texts.of(item.bizId()), item.likes()))
                .toList();
    }

    /** A stored sum may still include buckets that have left the window. So it reads on until no unread item could make the list. */
    private List<Score> rank(Subject subject, Window window, long start) {
        BizType type = subject.reaction().type();
        for (int rows = MOST_ITEMS; ; rows *= 4) {
            List<Trends.Stored> stored = trends.top(subject.reaction(), window, rows);
            LongFunction<ItemRule> rules = items.rules(
                    type, stored.stream().map(leader -> leader.trend().bizId()).toList());
            List<Score> best = stored.stream()
                    .map(leader -> new Score(
                            leader.trend().bizId(), leader.trend().from(start).likes()))
                    .filter(item -> item.likes() > 0 && subject.audience().sees(type, rules.apply(item.bizId())))
                    .sorted(BEST_FIRST)
                    .limit(MOST_ITEMS)
                    .toList();
            if (stored.size() < rows || rows >= Rankings.MOST_ROWS) {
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
