package dev.likes.service.model;

/** A page of the reaction that has this place in the type's list. */
public record ReactionPage(int place, Page page) {}
