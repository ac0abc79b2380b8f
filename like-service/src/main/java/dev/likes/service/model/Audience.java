package dev.likes.service.model;

/** For whom something is read. The public sees nothing of a hidden item, and services read the truth. */
public enum Audience {
    PUBLIC,
    SERVICES;

    public boolean sees(BizType type, ItemRule rule) {
        // A merged item may have been hidden. What is left of it is on its way to the target.
        return this == SERVICES || (type.rules().stateOf(rule) != ItemRule.State.HIDDEN && rule.into() == null);
    }
}
