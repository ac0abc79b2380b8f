package dev.likes.service.model;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The likers of one item whose user hash begins with the same hex digits. Depth 0 is the whole item.
 *
 * @param prefix the first {@code depth} hex digits of the hash, as a number
 */
public record Page(long bizId, int depth, long prefix) {

    /** A user hash has eight hex digits. */
    public static final int MAX_DEPTH = 8;

    /** With its marker, a page of this many users still has Redis's compact encoding of 512 integers. */
    public static final int MAX_USERS = 511;

    /** Far enough below the most that chance does not overfill a page of this average size. */
    public static final int TYPICAL_USERS = 380;

    public static Page root(long bizId) {
        return new Page(bizId, 0, 0);
    }

    public static Page of(LikeKey key, int depth) {
        return depth == 0
                ? root(key.bizId())
                : new Page(key.bizId(), depth, UserHash.of(key.userId()) >>> spareBits(depth));
    }

    /** The depth at which an item with this many likes has pages that fit. */
    public static int depthFor(long count) {
        int depth = 0;
        while (depth < MAX_DEPTH && count >> (4 * depth) > TYPICAL_USERS) {
            depth++;
        }
        return depth;
    }

    public long firstHash() {
        return prefix << spareBits(depth);
    }

    public long lastHash() {
        return firstHash() + (1L << spareBits(depth)) - 1;
    }

    /** The page at a lesser or equal depth that contains this one. */
    public Page ancestor(int level) {
        return new Page(bizId, level, prefix >>> (4 * (depth - level)));
    }

    public List<Page> children() {
        return IntStream.range(0, 16)
                .mapToObj(digit -> new Page(bizId, depth + 1, prefix * 16 + digit))
                .toList();
    }

    private static int spareBits(int depth) {
        return 32 - 4 * depth;
    }
}
