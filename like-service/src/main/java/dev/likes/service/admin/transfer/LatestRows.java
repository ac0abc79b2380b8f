package dev.likes.service.admin.transfer;

import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Puts each like's rows in the order of their times, and leaves out those that a later row of the same kind repeats. */
final class LatestRows {

    private LatestRows() {}

    /** Rows with one time, or with none, keep the file's order. The spool must be grouped {@link Spool#byLike by like}. */
    static Map<LikeKey, List<Change>> in(Spool spool, Spool.Slice slice) throws IOException {
        Map<LikeKey, List<Change>> byLike = new LinkedHashMap<>();
        spool.forEachIn(slice, row -> add(byLike.computeIfAbsent(row.key(), key -> new ArrayList<>(1)), row));
        return byLike;
    }

    private static void add(List<Change> rows, Change row) {
        Predicate<Change> sameKind = other -> other.reaction() == row.reaction() && other.liked() == row.liked();
        if (rows.stream().filter(sameKind).noneMatch(other -> other.isLaterThan(row))) {
            rows.removeIf(sameKind);
            rows.add(
                    (int) rows.stream().filter(other -> !other.isLaterThan(row)).count(), row);
        }
    }
}
