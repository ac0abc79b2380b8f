package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The ranking windows, and each item's likes within them. Those change only through a {@link Ledger.Transaction}. */
public interface Trends {

    /** Reads trends, inside a transaction or outside of one. Items that have none are left out. */
    interface Reader {

        Map<Long, Stored> storedTrends(Reaction reaction, Window window, Collection<Long> items);

        /** What they should be: the records from the window's first bucket on. It reads all of those. */
        Map<Long, Trend> countedTrends(Reaction reaction, Window window, Collection<Long> items);
    }

    /** Within a {@link Ledger.Transaction}. */
    interface Writer extends Reader {

        /** In any phase. */
        List<Window> windowsOf(BizType type);

        /** Replaces these items' trends, and deletes those that are empty. */
        void saveTrends(Reaction reaction, Window window, Collection<Trend> trends);
    }

    /** A trend, with the sum and the first bucket under which the store finds it. */
    record Stored(Trend trend, long likes, long oldest) {

        public static Trend trendIn(Map<Long, Stored> some, long item) {
            Stored stored = some.get(item);
            return stored == null ? Trend.none(item) : stored.trend();
        }

        /** It is not, after an edit by hand. */
        public boolean isFiledRight() {
            return !trend.isEmpty()
                    && likes == trend.likes()
                    && oldest == trend.buckets().firstKey();
        }
    }

    Reader reader();

    /** The highest stored sums; among equals, the higher id first. */
    List<Stored> top(Reaction reaction, Window window, int limit);

    /** The next items, by id, that have a bucket before this one. */
    List<Long> olderThan(Reaction reaction, Window window, long bucket, long afterBizId, int limit);

    /** Of every type. */
    List<Window> windows();

    /** Adds the window; or, if its type has one of that length, renews the time at which that was wanted. */
    void want(Window window);

    /** Stores a window's phase and progress, unless those are no longer as in {@code old}. */
    boolean replace(Window old, Window next);

    /** Only a window that is being dropped. */
    void delete(Window window);
}
