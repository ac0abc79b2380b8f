package dev.likes.service.model;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;

/** How many changes a partition has taken, or stored, in one epoch. Positions of different epochs do not compare. */
public record Position(long epoch, long sequence) {

    /** The epoch of a partition that is not open. */
    public static final long NO_EPOCH = 0;

    /** Whether this flushed position proves that what Redis accepted is in the store. */
    public boolean covers(Position accepted) {
        return epoch == accepted.epoch && sequence >= accepted.sequence;
    }

    public void requireCovers(Position accepted) {
        if (!covers(accepted)) {
            throw new Refusal(
                    Reason.RECOVERING, "Redis changed state before the change was stored; repeat the request");
        }
    }
}
