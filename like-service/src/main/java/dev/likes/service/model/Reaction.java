package dev.likes.service.model;

import org.jspecify.annotations.Nullable;

/**
 * One of a type's reactions, or the like of a type that has none. Each has its own records and counts in the store, and its own
 * counts and pages in Redis. All else belongs to the item, with all its reactions.
 */
public record Reaction(BizType type, int id) {

    /** Null on a type without reactions. */
    public @Nullable String name() {
        return type.reactions().nameOf(id);
    }

    /** In the type's list, from 0. */
    public int place() {
        return type.reactions().ids().indexOf(id);
    }

    /** The type id of its records and counts in the store. */
    public int recordsId() {
        return id == Reactions.FIRST ? type.id() : id;
    }
}
