package dev.likes.service.cache;

import java.util.List;

/**
 * What Redis says about one like or question.
 *
 * @param count the item's count, or -1 if it is not resident
 * @param depth if the page is missing, that of the first missing page on the way to it
 */
public record Answer(Kind kind, long count, int depth) {

    /** In the order of the prelude's numbers. */
    public enum Kind {
        /** Not liked; for a write, nothing changed. */
        NO,
        /** Liked; for a write, it changed something. */
        YES,
        /** The page or the count has to be loaded first. */
        MISSING,
        /** The page is none of the declared keys. Never leaves this package. */
        ELSEWHERE,
        /** The page has to be split first. Never leaves this package. */
        FULL
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    static Answer unpack(long packed) {
        return new Answer(kindOf((int) (packed >> 4) & 7), (packed >> 7) - 1, (int) packed & 15);
    }

    static Kind kindOf(int number) {
        return KINDS.get(number);
    }

    boolean isUnfinished() {
        return kind == Kind.ELSEWHERE || kind == Kind.FULL;
    }

    public boolean yes() {
        return kind == Kind.YES;
    }

    public boolean missing() {
        return kind == Kind.MISSING;
    }

    public boolean hasCount() {
        return count >= 0;
    }
}
