package dev.likes.service.model;

/** What a check does about a stored number that differs from the records. */
public enum OnMismatch {
    REPORT,

    /** Reports it too. */
    REPAIR
}
