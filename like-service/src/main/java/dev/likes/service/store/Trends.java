package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ranking windows, and each item's likes within them. Those change only through a {@link Ledger.Transaction}. */
public interface Trends {

    /** Within a {@link Ledger.Transaction}. */
    interface Writer extends Trends {

        /** Replaces these items' trends, and deletes those that are empty. */
        void saveTrends(Reaction reaction, Window window, Collection<Trend> trends);
    }

    /** A trend, with the sum and the first bucket under which the store finds it. */
    record Stored(Trend trend, long likes, long oldest) {

        /** As it is stored. */
        public Stored(long bizId, long likes, long oldest, String buckets) {
            this(Trend.parse(bizId, buckets), likes, oldest);
        }

        /** Whether the sum and the first bucket agree with the buckets. After an edit by hand, they may not. */
        public boolean isFiledRight() {
            return !trend.isEmpty()
                    && likes == trend.likes()
                    && oldest == trend.buckets().firstKey();
        }
    }

    /** Items that have none are left out. */
    Map<Long, Stored> storedTrends(Reaction reaction, Window window, Collection<Long> items);

    /** What they should be: the records from the window's first bucket on. It reads all of those. */
    Map<Long, Trend> countedTrends(Reaction reaction, Window window, Collection<Long> items);

    /** The highest stored sums; among equals, the higher id first. */
    List<Stored> top(Reaction reaction, Window window, int limit);

    /** The next items, by id, that have a bucket before this one. */
    List<Long> olderThan(Reaction reaction, Window window, long bucket, long afterBizId, int limit);

    /** Of every type. */
    List<Window> windows();

    /** In any phase. */
    List<Window> windowsOf(BizType type);

    default @Nullable Window window(BizType type, long seconds) {
        return windowsOf(type).stream()
                .filter(window -> window.seconds() == seconds)
                .findFirst()
                .orElse(null);
    }

    /** Adds the window; or, if its type has one of that length, renews the time at which that was wanted. */
    void want(Window window);

    /** Stores a window's phase and progress, unless those are no longer as in {@code old}. */
    boolean replace(Window old, Window next);

    /** Only a window that is being dropped. */
    void delete(Window window);
}
