package dev.likes.bench.load;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The outcome of a run: when each request was due, and how long its reply took. */
public final class Replies {

    private long[] dueAt = new long[1 << 16];
    private long[] nanos = new long[dueAt.length];
    private int size;
    private int errors;

    void add(long due, long took, boolean ok) {
        if (size == dueAt.length) {
            dueAt = Arrays.copyOf(dueAt, 2 * size);
            nanos = Arrays.copyOf(nanos, 2 * size);
        }
        dueAt[size] = due;
        nanos[size++] = took;
        errors += ok ? 0 : 1;
    }

    public int succeeded() {
        return size - errors;
    }

    public int errors() {
        return errors;
    }

    public double millisAt(double quantile) {
        return millisAt(quantile, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The latency at a quantile, of the requests that were due between two readings of {@code System.nanoTime}. */
    public double millisAt(double quantile, long from, long until) {
        long[] sorted = IntStream.range(0, size)
                .filter(i -> dueAt[i] >= from && dueAt[i] < until)
                .mapToLong(i -> nanos[i])
                .sorted()
                .toArray();
        return sorted[(int) Math.ceil(quantile * sorted.length) - 1] / 1e6;
    }
}
