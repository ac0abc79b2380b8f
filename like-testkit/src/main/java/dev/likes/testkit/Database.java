package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** One like service's database, seen from behind its back. A reaction after a type's first is named as in {@code comment:down}. */
public interface Database {

    /** What {@link #backUp} copies, where the schema has it. */
    List<String> BACKED_UP = List.of("like_partition", "like_record", "like_count", "like_trend", "like_outbox");

    /** The settings that make like-service use it. */
    Map<String, String> settings();

    /** The users that have a record, by item. */
    Map<Long, Set<Long>> records(String type);

    boolean has(String type, long bizId, long userId);

    /** The text ids of a type's items, by the negative numbers that stand for them in records and counts. */
    Map<Long, String> itemNames(String type);

    /** The same for users. */
    Map<Long, String> userNames();

    /** How many users have a record of both reactions on one item, in one snapshot of the store. */
    long holdersOfBoth(String reaction, String other);

    /** The stored counts, by item. */
    Map<Long, Long> counts(String type);

    /** Adds records and leaves the count alone. */
    void insertRecords(String type, long bizId, LongStream userIds);

    void deleteRecord(String type, long bizId, long userId);

    void setCount(String type, long bizId, long count);

    /** Sets one number of an item's trend in every window, such as {@code likes}. */
    void setInTrends(String type, long bizId, String field, long value);

    /** How many rows or documents have been read so far. Only the difference between two answers means anything. */
    long rowsRead();

    /** Copies all data. Running the result puts the copy back. */
    Runnable backUp();

    /** The user hash, worked out here without the service's code. */
    static long userHash(long userId) {
        byte[] digest = Waiting.unchecked(() -> MessageDigest.getInstance("SHA-1"))
                .digest(Long.toString(userId).getBytes(US_ASCII));
        return Long.parseLong(HexFormat.of().formatHex(digest, 0, 4), 16);
    }
}
