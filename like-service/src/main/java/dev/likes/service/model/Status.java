package dev.likes.service.model;

/** An item's rule and counts, and what one user holds, in each of its type's reactions by their place. It never changes. */
public final class Status {

    private final long[] counts;
    private final int held;
    private final ItemRule rule;

    /** {@code held} has a bit for each place. The counts must not be changed afterwards. */
    public Status(long[] counts, int held, ItemRule rule) {
        this.counts = counts;
        this.held = held;
        this.rule = rule;
    }

    public ItemRule rule() {
        return rule;
    }

    /** What this audience gets of it. */
    public Status seenBy(Audience audience, BizType type) {
        return audience.sees(type, rule) ? this : new Status(new long[counts.length], 0, rule);
    }

    public long count(int place) {
        return counts[place];
    }

    public boolean holds(int place) {
        return (held >> place & 1) == 1;
    }
}
