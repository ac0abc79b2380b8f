package dev.likes.service.model;

import java.time.Duration;

/**
 * One ranking window of a type, as the store keeps it. Time is cut into buckets, each a twelfth of the window long, and
 * numbered from 1970.
 *
 * @param firstBucket likes in earlier buckets no longer count
 * @param filledTo while it is being filled, the last item that is done
 * @param wantedAt when an instance last had it in its settings, by the store's clock
 */
public record Window(int typeId, int seconds, Phase phase, long firstBucket, long filledTo, long wantedAt) {

    private static final int BUCKETS = 12;

    /** Flushes keep a window up in the first two phases, and rankings read it in the second. */
    public enum Phase {
        FILLING,
        READY,
        DROPPING
    }

    /** A window that has counted no like yet. */
    public static Window empty(int typeId, int seconds, long now) {
        return new Window(typeId, seconds, Phase.FILLING, 0, Long.MIN_VALUE, now).rolledTo(now);
    }

    /** As settings and requests write a window: 7d, 24h or 90m. */
    public static String spelled(Duration length) {
        long seconds = length.toSeconds();
        if (seconds > 86_400 && seconds % 86_400 == 0) {
            return length.toDays() + "d";
        }
        return seconds % 3600 == 0
                ? length.toHours() + "h"
                : seconds % 60 == 0 ? length.toMinutes() + "m" : seconds + "s";
    }

    public long bucketMillis() {
        return seconds * 1000L / BUCKETS;
    }

    public long bucketOf(long millis) {
        return Math.floorDiv(millis, bucketMillis());
    }

    /** The bucket in which the window starts at that time. */
    public long startAt(long now) {
        return bucketOf(now - seconds * 1000L);
    }

    public Window rolledTo(long now) {
        return new Window(typeId, seconds, phase, startAt(now), filledTo, wantedAt);
    }

    public Window in(Phase next, long lastItem) {
        return new Window(typeId, seconds, next, firstBucket, lastItem, wantedAt);
    }
}
