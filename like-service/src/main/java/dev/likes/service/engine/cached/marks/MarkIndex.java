package dev.likes.service.engine.cached.marks;

import dev.likes.service.model.UserMark;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** All marks, as two numbers each. One thread at a time writes, and any may read. */
final class MarkIndex {

    /** Each user's number, then their mark: its time, and in the lowest bit whether they are blocked. */
    private volatile AtomicLongArray slots = new AtomicLongArray(64);

    private int size;

    UserMark get(long userId) {
        AtomicLongArray now = slots;
        int at = placeOf(userId, now);
        long mark = now.get(at) == userId ? now.get(at + 1) : 0;
        return new UserMark(userId, (mark & 1) == 1, mark >> 1);
    }

    /** When it needs room, it drops the marks that block nobody and are older than {@code expired}. */
    void put(UserMark mark, long expired) {
        if (size >= slots.length() / 8 * 3) {
            rebuild(expired);
        }
        put(slots, mark.userId(), mark.tokensFrom() << 1 | (mark.blocked() ? 1 : 0));
    }

    private void rebuild(long expired) {
        AtomicLongArray old = slots;
        int[] kept = IntStream.iterate(0, at -> at < old.length(), at -> at + 2)
                .filter(at -> old.get(at) != 0 && ((old.get(at + 1) & 1) == 1 || old.get(at + 1) >> 1 >= expired))
                .toArray();
        var next = new AtomicLongArray(Math.max(64, Integer.highestOneBit(kept.length) * 8));
        size = 0;
        IntStream.of(kept).forEach(at -> put(next, old.get(at), old.get(at + 1)));
        slots = next;
    }

    private void put(AtomicLongArray table, long userId, long mark) {
        int at = placeOf(userId, table);
        table.set(at + 1, mark);
        size += table.getAndSet(at, userId) == 0 ? 1 : 0;
    }

    /** The user's slot, or the empty one that they would take. */
    private static int placeOf(long userId, AtomicLongArray table) {
        int mask = table.length() - 2;
        int at = (int) ((userId * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) & mask;
        while (table.get(at) != 0 && table.get(at) != userId) {
            at = (at + 2) & mask;
        }
        return at;
    }
}
