package dev.likes.api;

/** The state after a like or an unlike. {@code changed} is false for a repeat. */
public record LikeResult(String bizType, long bizId, boolean liked, long count, boolean changed) {}
