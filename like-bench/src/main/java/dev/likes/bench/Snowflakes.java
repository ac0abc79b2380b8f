package dev.likes.bench;

/** The benchmark's ids. Consecutive numbers give ids that lie far apart, so that no index gets to just append. */
final class Snowflakes {

    private static final long FIRST = 1_800_000_000_000_000_000L;
    private static final long SCATTER = 2_654_435_761L;
    private static final long RANGE = 1L << 32;
    private static final long SEQUENCE = 1L << 22;

    private Snowflakes() {}

    /** Differs for each number below 2³². */
    static long of(long number) {
        return FIRST + number * SCATTER % RANGE * SEQUENCE;
    }
}
