package dev.likes.service.model;

/**
 * A like or an unlike; or a reaction, given or taken back.
 *
 * @param at epoch milliseconds, or {@link #NOW} until Redis has stamped it
 * @param reaction the reaction's id
 * @param switched true for the removal that makes way for the user's new reaction, which is the next change
 */
public record Change(
        LikeKey key, boolean liked, long at, Cause cause, int reaction, LikeNames names, boolean switched) {
    public static final long NOW = 0;

    /** Where a change came from. */
    public enum Cause {
        USER,
        IMPORT,
        REMOVAL
    }

    /** A plain like or unlike, whose ids are numbers or have their names stored. */
    public Change(LikeKey key, boolean liked, long at, Cause cause) {
        this(key, liked, at, cause, Reactions.FIRST, LikeNames.NONE, false);
    }

    public Change(Id item, Id user, boolean liked, long at, Cause cause) {
        this(
                new LikeKey(item.number(), user.number()),
                liked,
                at,
                cause,
                Reactions.FIRST,
                new LikeNames(item.name(), user.name()),
                false);
    }

    public Change ofReaction(int reactionId) {
        return new Change(key, liked, at, cause, reactionId, names, switched);
    }

    /** A change without a time is being made now. */
    public boolean isLaterThan(Change other) {
        return other.at != NOW && (at == NOW || at > other.at);
    }

    public Change at(long time) {
        return new Change(key, liked, time, cause, reaction, names, switched);
    }

    public Change takenBack() {
        return new Change(key, false, at, cause, reaction, LikeNames.NONE, false);
    }
}
