package dev.likes.service.model;

/** An item and a user: the identity of a like within a type. */
public record LikeKey(long bizId, long userId) {

    /** The user of a question that is about the item alone. It is no valid id. */
    public static final long NO_USER = 0;

    public boolean hasUser() {
        return userId != NO_USER;
    }

    /** Records are ordered by item, this hash and user. A key without a user sorts before its item's others. */
    public long userHash() {
        return hasUser() ? UserHash.of(userId) : -1;
    }
}
