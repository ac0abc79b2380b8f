package dev.likes.service.store;

import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import java.util.Collection;
import java.util.Map;

/** The reads of records and counts that are needed both inside a transaction and outside of one. */
public interface RecordReader {

    /** The stored counts of those items that have one. */
    Map<Long, ItemCount> counts(Reaction reaction, Collection<Long> items);

    /** How many records each item has, where it has any. It reads them all. */
    Map<Long, Long> tally(Reaction reaction, Collection<Long> items);

    /** The records of those like keys that have one. */
    Map<LikeKey, Like> existing(Reaction reaction, Collection<LikeKey> keys);
}
