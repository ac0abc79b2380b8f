package dev.likes.service.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A type's reactions. The first is the like itself.
 *
 * @param exclusive whether a user holds at most one of them on an item
 */
public record Reactions(List<Named> all, boolean exclusive) {
    public static final Reactions NONE = new Reactions(List.of(), false);

    /** The id of the first reaction, and of the like of a type that has none. */
    public static final int FIRST = 0;

    /** In an unlike on its way to Redis: whichever the user holds. */
    public static final int ANY = 1;

    /** In a change of an item's rule. */
    public static final int NO_REACTION = 2;

    /** A reaction after the first has a negative id, under which the store keeps its records and counts. */
    public record Named(String name, int id) {}

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** How many counts an item has. */
    public int width() {
        return Math.max(1, all.size());
    }

    public List<String> names() {
        return all.stream().map(Named::name).toList();
    }

    /** In the order of the names; for a type without reactions, the like's alone. */
    public List<Integer> ids() {
        return isEmpty() ? List.of(FIRST) : all.stream().map(Named::id).toList();
    }

    public Optional<Named> named(String name) {
        return all.stream()
                .filter(reaction -> reaction.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public @Nullable String nameOf(int id) {
        return all.stream()
                .filter(reaction -> reaction.id() == id)
                .map(Named::name)
                .findFirst()
                .orElse(null);
    }

    /** Each name with its count, which is asked for by the reaction's place. Null without reactions. */
    public @Nullable Map<String, Long> counts(IntToLongFunction countAt) {
        if (isEmpty()) {
            return null;
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int place = 0; place < all.size(); place++) {
            counts.put(all.get(place).name(), countAt.applyAsLong(place));
        }
        return counts;
    }
}
