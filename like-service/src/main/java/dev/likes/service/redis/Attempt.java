package dev.likes.service.redis;

import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Page;
import org.jspecify.annotations.Nullable;

/**
 * One try at a change, with what the last try found missing.
 *
 * @param expected for a new rule: the one that the item must still have
 * @param everyLevel a first try only guesses how deep the page lies
 * @param loaded to be installed first
 * @param full to be split first
 */
public record Attempt(
        Change change,
        ItemRule expected,
        boolean everyLevel,
        @Nullable Loaded loaded,
        @Nullable Page full) {

    /** Installing this many values costs Redis what one change does. */
    private static final int VALUES_PER_CHANGE = 15;

    public static Attempt first(Change change) {
        return replacing(ItemRule.NONE, change);
    }

    public static Attempt replacing(ItemRule expected, Change change) {
        return new Attempt(change, expected, false, null, null);
    }

    public Attempt bringing(@Nullable Loaded read) {
        return new Attempt(change, expected, everyLevel, read, null);
    }

    public Attempt splitting(int depth) {
        return new Attempt(change, expected, true, null, Page.of(change.key(), depth));
    }

    public Attempt namingEveryLevel() {
        return new Attempt(change, expected, true, null, null);
    }

    /** In changes. */
    public int size() {
        return 1 + (loaded == null ? 0 : loaded.values() / VALUES_PER_CHANGE);
    }
}
