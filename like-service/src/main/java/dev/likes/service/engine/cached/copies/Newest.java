package dev.likes.service.engine.cached.copies;

import dev.likes.service.engine.KnownLikers;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reactions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An item's newest likers. They are in the store and the backlog, not in a page of Redis, so they cannot be copied in a
 * barrier. A barrier leaves an {@link Awaited} instead, which collects the changes that come while they are being read.
 */
sealed interface Newest extends Copy {

    /** The newest, or null if fewer than that many are known and there may be more. */
    @Nullable
    List<Listed> first(int count);

    /**
     * The start of the item's list.
     *
     * @param whole whether that is all of it
     */
    record Known(long generation, List<Listed> rows, boolean whole) implements Newest {

        @Override
        public @Nullable List<Listed> first(int count) {
            return rows.size() >= count ? rows.subList(0, count) : whole ? rows : null;
        }

        @Override
        public int bytes() {
            return 240
                    + rows.stream()
                            .mapToInt(row -> 56 + Id.bytesOf(row.id().name()))
                            .sum();
        }

        /** A change that the rows already have does no harm, as the last change of each user wins. */
        @Override
        public Known after(List<Change> changes, List<Integer> reactionIds) {
            List<Listed> next = new ArrayList<>(rows);
            boolean stillWhole = whole;
            for (Change change : changes) {
                if (change.reaction() != Reactions.FIRST) {
                    continue;
                }
                long user = change.key().userId();
                next.removeIf(row -> row.id().number() == user);
                var row = new Listed(new Id(user, change.names().user()), change.at());
                int place = -Collections.binarySearch(next, row, Listed.NEWEST_FIRST) - 1;
                // Behind the last row, unknown likers may come before it.
                if (change.liked() && (stillWhole || place < next.size())) {
                    next.add(place, row);
                }
                if (next.size() > KnownLikers.KEPT) {
                    next.remove(KnownLikers.KEPT);
                    stillWhole = false;
                }
            }
            return new Known(generation, List.copyOf(next), stillWhole);
        }
    }

    /**
     * Likers that are being read.
     *
     * @param ticket tells it from a later one, which has missed changes that an earlier read may lack
     */
    record Awaited(long generation, Object ticket, List<Change> since) implements Newest {

        private static final int MOST_CHANGES = 2000;

        @Override
        public @Nullable List<Listed> first(int count) {
            return null;
        }

        @Override
        public int bytes() {
            return 240
                    + since.stream()
                            .mapToInt(change -> 100
                                    + Id.bytesOf(change.names().item())
                                    + Id.bytesOf(change.names().user()))
                            .sum();
        }

        @Override
        public @Nullable Awaited after(List<Change> changes, List<Integer> reactionIds) {
            return since.size() + changes.size() > MOST_CHANGES
                    ? null
                    : new Awaited(
                            generation,
                            ticket,
                            Stream.concat(since.stream(), changes.stream()).toList());
        }

        Known filledWith(List<Listed> rows, boolean whole) {
            return new Known(generation, rows, whole).after(since, List.of());
        }
    }
}
