package dev.likes.service.http.access;

import java.time.Duration;

/**
 * A token bucket for each recent user, kept as the one time at which it will be full again. The table has a fixed size
 * and holds no objects: a cache of bucket objects makes every young collection pause for tens of milliseconds.
 */
final class TokenBuckets {

    private static final int GROUP_BITS = 14;
    private static final int USERS_PER_GROUP = 8;

    /** Each group is a user's id and time, eight times over. A newcomer takes the place of the fullest bucket. */
    private final long[][] groups = new long[1 << GROUP_BITS][2 * USERS_PER_GROUP];

    private final long nanosPerToken;
    private final long nanosToFill;

    TokenBuckets(int tokens, Duration period) {
        this.nanosPerToken = period.toNanos() / tokens;
        this.nanosToFill = nanosPerToken * tokens;
    }

    /**
     * Takes a token and returns 0, or returns the nanoseconds until there is one.
     *
     * @param now nanoseconds on a clock that starts at 0 or later, and never steps back
     */
    long take(long userId, long now) {
        long[] group = groups[(int) ((userId * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - GROUP_BITS))];
        synchronized (group) {
            int time = timeOf(userId, group);
            long fullAt = Math.max(group[time], now) + nanosPerToken;
            long wait = Math.max(0, fullAt - now - nanosToFill);
            if (wait == 0) {
                group[time] = fullAt;
            }
            return wait;
        }
    }

    /** The index of the user's time, which it adds if need be. */
    private static int timeOf(long userId, long[] group) {
        int fullest = 1;
        for (int time = 1; time < group.length; time += 2) {
            if (group[time - 1] == userId) {
                return time;
            }
            fullest = group[time] < group[fullest] ? time : fullest;
        }
        group[fullest - 1] = userId;
        group[fullest] = 0;
        return fullest;
    }
}
