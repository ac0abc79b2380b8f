package dev.likes.service.redis;

import java.util.List;

/**
 * What a script says about one like key in one reaction, or about a change.
 *
 * @param count the item's count, or -1 if it is not resident
 * @param depth that of the page which answered, or of the first missing page on the way to it
 */
public record Answer(Kind kind, long count, int depth) {

    /** The scripts have each as a constant: its place in this list. */
    static final List<Kind> KINDS = List.of(Kind.values());

    /** The first two are the 0 and 1 of SISMEMBER. The others say what has to happen before the next try. */
    public enum Kind {
        NO,
        YES,
        /** The page or the count has to be loaded. */
        NOT_LOADED,
        /** The page lies deeper than this instance guessed. */
        DEEPER,
        /** The page has to be split. */
        PAGE_FULL,
        /** The item's rule is in the way. */
        RULED
    }

    static Answer unpack(long packed) {
        return new Answer(KINDS.get((int) (packed >> 4) & 7), (packed >> 7) - 1, (int) packed & 15);
    }

    public boolean isKnown() {
        return kind == Kind.NO || kind == Kind.YES;
    }

    public boolean hasCount() {
        return count >= 0;
    }
}
