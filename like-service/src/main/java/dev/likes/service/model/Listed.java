package dev.likes.service.model;

import java.util.Comparator;

/** A row of a list of likes: an item or a user, and the like's time in epoch milliseconds. */
public record Listed(Id id, long likedAt) {

    /** The order of every list, which is also that of the store's indexes. */
    public static final Comparator<Listed> NEWEST_FIRST = Comparator.comparingLong(Listed::likedAt)
            .thenComparingLong(row -> row.id().number())
            .reversed();
}
