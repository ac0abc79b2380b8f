package dev.likes.service.runtime.threads;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Remembers a number about each of very many subjects, in a fixed space and with no objects. A subject may push another out,
 * and two threads may write at once, so it is only for what may be forgotten.
 */
public final class LossyTable {

    private static final int SLOT_BITS = 18;

    /** In each slot: 32 bits that tell its subject from others, then the number. */
    private final AtomicLongArray slots = new AtomicLongArray(1 << SLOT_BITS);

    /** The subject's number, or 0. */
    public int get(long subject) {
        long hash = hashOf(subject);
        long slot = slots.getOpaque(slotOf(hash));
        return (int) (slot >> Integer.SIZE) == (int) hash ? (int) slot : 0;
    }

    public void put(long subject, int number) {
        long hash = hashOf(subject);
        slots.setOpaque(slotOf(hash), (hash << Integer.SIZE) | Integer.toUnsignedLong(number));
    }

    private static long hashOf(long subject) {
        return subject * 0x9E3779B97F4A7C15L;
    }

    private static int slotOf(long hash) {
        return (int) (hash >>> (Long.SIZE - SLOT_BITS));
    }
}
