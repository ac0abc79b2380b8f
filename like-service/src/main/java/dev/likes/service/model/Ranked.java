package dev.likes.service.model;

/** An item of a ranking, as a caller sees it. */
public record Ranked(String bizId, long count) {}
