package dev.likes.api;

/** An item of a ranking. */
public record RankedItem(long bizId, long count) {}
