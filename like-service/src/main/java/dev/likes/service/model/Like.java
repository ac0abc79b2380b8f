package dev.likes.service.model;

/** A stored like, with its time in epoch milliseconds. */
public record Like(long bizId, long userId, long likedAt) {

    public Pair pair() {
        return new Pair(bizId, userId);
    }
}
