package dev.likes.service.web;

/** Bounds the bytes of all large bodies that are being received or answered. Small ones are bounded with their connections. */
final class BodyBudget {

    private static final int FREE_BYTES = 8192;

    private final long mostBytes;
    private long taken;

    BodyBudget(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Makes room for a body to grow from one size to the other, or returns false. */
    synchronized boolean grow(int from, int to) {
        long more = (long) counted(to) - counted(from);
        if (taken + more > mostBytes) {
            return false;
        }
        taken += more;
        return true;
    }

    synchronized void release(int size) {
        taken -= counted(size);
    }

    private static int counted(int size) {
        return Math.max(0, size - FREE_BYTES);
    }
}
