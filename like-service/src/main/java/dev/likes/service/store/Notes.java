package dev.likes.service.store;

import dev.likes.service.model.BizType;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What the engine without Redis has to remember for a while: a time, in epoch milliseconds, for some ids of a type. */
public interface Notes {

    /** Stored by name. */
    enum Kind {
        /** An item whose count has changed since it was announced, and when. */
        UNANNOUNCED,
        /** A partition's index, and until when its clicks are remembered. */
        WATCH,
        /** A digest of a like, and when its user last clicked. */
        CLICK
    }

    /** Later than every note's time. */
    long ANY_TIME = Long.MAX_VALUE;

    /** The times of those ids that have one. */
    Map<Long, Long> times(Kind kind, BizType type, Collection<Long> ids);

    /** The next ids, in their order, whose time is before that one. */
    List<Long> idsAfter(Kind kind, BizType type, long afterId, long before, int limit);

    /** Gives each of these ids that time. */
    void note(Kind kind, BizType type, Collection<Long> ids, long time);

    /** Deletes the notes of these ids, 500 at most, whose time is before that one. */
    void forget(Kind kind, BizType type, List<Long> ids, long before);
}
