package dev.likes.service.model;

import java.util.Map;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.StringTokenizer;
import java.util.TreeMap;

/**
 * One item's likes within a window.
 *
 * @param buckets the likes in each bucket that has any
 */
public record Trend(long bizId, NavigableMap<Long, Long> buckets) {

    public static Trend none(long bizId) {
        return new Trend(bizId, new TreeMap<>());
    }

    /** Reads what {@link #text} wrote. Damaged text has no buckets, so it stops no flush, and verifying finds it. */
    public static Trend parse(long bizId, String text) {
        var buckets = new TreeMap<Long, Long>();
        try {
            for (var numbers = new StringTokenizer(text, ": "); numbers.hasMoreTokens(); ) {
                buckets.put(Long.valueOf(numbers.nextToken()), Long.valueOf(numbers.nextToken()));
            }
        } catch (NumberFormatException | NoSuchElementException damaged) {
            return none(bizId);
        }
        return new Trend(bizId, buckets);
    }

    /** The stored form, such as {@code 5912:3 5914:1}. */
    public String text() {
        var text = new StringBuilder();
        buckets.forEach((bucket, likes) -> text.append(text.isEmpty() ? "" : " ")
                .append(bucket)
                .append(':')
                .append(likes));
        return text.toString();
    }

    public boolean isEmpty() {
        return buckets.isEmpty();
    }

    public long likes() {
        long sum = 0;
        for (long likes : buckets.values()) {
            sum += likes;
        }
        return sum;
    }

    /** Without the buckets before this one. */
    public Trend from(long bucket) {
        return new Trend(bizId, buckets.tailMap(bucket, true));
    }

    /** With each bucket moved by a difference. A window that is still being filled may lack a like that is taken back. */
    public Trend plus(Map<Long, Long> differences) {
        var sums = new TreeMap<>(buckets);
        differences.forEach((bucket, difference) -> sums.merge(bucket, difference, Long::sum));
        sums.values().removeIf(likes -> likes <= 0);
        return new Trend(bizId, sums);
    }
}
