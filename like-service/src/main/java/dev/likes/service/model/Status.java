package dev.likes.service.model;

/** An item's counts, and what one user holds, in each of its type's reactions by their place. It never changes. */
public final class Status {

    private final long[] counts;
    private final int held;

    /** {@code held} has a bit for each place. The counts must not be changed afterwards. */
    public Status(long[] counts, int held) {
        this.counts = counts;
        this.held = held;
    }

    public long count(int place) {
        return counts[place];
    }

    public boolean holds(int place) {
        return (held >> place & 1) == 1;
    }
}
