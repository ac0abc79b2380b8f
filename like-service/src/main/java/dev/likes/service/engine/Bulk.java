package dev.likes.service.engine;

import dev.likes.service.model.Change;
import dev.likes.service.model.Partition;
import java.time.Duration;
import java.util.List;

/** Many changes of one type, which go the ordinary way of a like, but leave room for live traffic. Its methods block. */
public interface Bulk {

    /** For changes against which no click stands. */
    long NO_CLICK_STANDS = -1;

    /** Unless a longer watch is under way, a click may be forgotten once it is five times this old. */
    Duration BRIEF_WATCH = Duration.ofMinutes(2);

    /** What the changes did. */
    record Totals(long added, long removed) {}

    /**
     * Changes of one like key take effect in their order. One gives way to a later click of its user, if that was watched, and
     * made at the partition's time {@code clicksStandFrom} or after.
     */
    void apply(List<Change> changes, long clicksStandFrom);

    /** Returns once every change is in the store. */
    Totals finish();

    /** Stores what the partition has acknowledged, unless that is stored already. */
    void settle(Partition partition);

    /** Has the partition's clicks remembered for at least that long from now. */
    Watch watchClicks(Partition partition, Duration time);

    /** The partition's time, and for how much longer its clicks were watched already. */
    record Watch(long now, Duration wasLeft) {}

    /** Those of the changes that no remembered click has overtaken. */
    List<Change> standing(Partition partition, List<Change> changes);
}
