package dev.likes.service.model;

import org.jspecify.annotations.Nullable;

/**
 * A like or an unlike; a reaction, given or taken back; or an item's new rule, which is ordered with its likes.
 *
 * @param at epoch milliseconds, or {@link #NOW} until the engine has dated it
 * @param reaction the reaction's id
 * @param switched true for the removal that makes way for the user's new reaction, which is the next change
 * @param rule null unless it is the item's new rule; the key then has its owner, and the reaction is {@link Reactions#NO_REACTION}
 */
public record Change(
        LikeKey key,
        boolean liked,
        long at,
        Cause cause,
        int reaction,
        LikeNames names,
        boolean switched,
        @Nullable ItemRule rule) {
    public static final long NOW = 0;

    /** Where a change came from. */
    public enum Cause {
        USER,
        IMPORT,
        REMOVAL
    }

    public Change(LikeKey key, boolean liked, long at, Cause cause, int reaction, LikeNames names, boolean switched) {
        this(key, liked, at, cause, reaction, names, switched, null);
    }

    /** A new rule. It brings the names of the item and the owner, as a like does. */
    public Change(long bizId, ItemRule rule, LikeNames names) {
        this(new LikeKey(bizId, rule.owner()), true, NOW, Cause.IMPORT, Reactions.NO_REACTION, names, false, rule);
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

    /** The same change of another item. */
    public Change on(Id item) {
        return new Change(
                new LikeKey(item.number(), key.userId()),
                liked,
                at,
                cause,
                reaction,
                new LikeNames(item.name(), names.user()),
                switched);
    }

    public Change takenBack() {
        return new Change(key, false, at, cause, reaction, LikeNames.NONE, false);
    }
}
