package dev.likes.api;

/** An item's live count, and whether the user in question likes it. */
public record LikeStatus(long bizId, boolean liked, long count) {}
