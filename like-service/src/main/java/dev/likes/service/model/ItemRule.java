package dev.likes.service.model;

import org.jspecify.annotations.Nullable;

/**
 * What the service has been told of an item.
 *
 * @param owner a user's number, or {@link LikeKey#NO_USER}
 * @param into where a merged item's id leads
 */
public record ItemRule(State state, long owner, @Nullable Id into) {

    public static final ItemRule NONE = new ItemRule(State.UNSET, LikeKey.NO_USER, null);

    /** While an item is {@code MERGING}, its likes are on their way to the target, and clicks on it wait. */
    public enum State {
        UNSET,
        OPEN,
        LOCKED,
        HIDDEN,
        MERGING,
        MERGED
    }

    public boolean isSet() {
        return state != State.UNSET;
    }

    /** The same owner in another state. A merged id then no longer leads to its target. */
    public ItemRule in(State next) {
        return new ItemRule(next, owner, null);
    }

    public ItemRule ownedBy(long user) {
        return new ItemRule(isSet() ? state : State.OPEN, user, into);
    }

    public ItemRule leadingTo(Id target, State next) {
        return new ItemRule(next, owner, target);
    }
}
