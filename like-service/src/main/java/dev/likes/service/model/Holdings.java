package dev.likes.service.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The reactions that one user holds on one item, each as the change that gave it.
 */
public record Holdings(List<Change> held) {

    public static final Holdings NONE = new Holdings(List.of());

    /** After these changes, in their order. None of them replaces or takes back a later reaction. */
    public Holdings after(List<Change> changes, Reactions reactions) {
        List<Change> now = new ArrayList<>(held);
        for (Change change : changes) {
            Predicate<Change> same = other -> other.reaction() == change.reaction();
            Predicate<Change> displaced = change.liked() ? same.negate().and(other -> reactions.exclusive()) : same;
            if (now.stream().filter(displaced).noneMatch(other -> other.isLaterThan(change))) {
                now.removeIf(displaced);
                if (change.liked() && now.stream().noneMatch(same)) {
                    now.add(change);
                }
            }
        }
        return new Holdings(now);
    }

    /** Those that the other lacks. A reaction with another time was taken back and given again, so it is in both directions. */
    public List<Change> without(Holdings other) {
        return held.stream()
                .filter(one -> other.held.stream()
                        .noneMatch(two -> one.reaction() == two.reaction()
                                && (one.at() == two.at() || one.at() == Change.NOW || two.at() == Change.NOW)))
                .toList();
    }
}
