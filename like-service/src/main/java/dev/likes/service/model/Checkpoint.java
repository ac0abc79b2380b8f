package dev.likes.service.model;

/**
 * A place in a partition's journal, written as a Redis stream id.
 *
 * @param sequence how many changes the epoch has taken up to here, so the difference of two is a backlog
 */
public record Checkpoint(long millis, long sequence) {

    public static final Checkpoint ZERO = new Checkpoint(0, 0);

    public static Checkpoint parse(String streamId) {
        int dash = streamId.indexOf('-');
        return new Checkpoint(
                Long.parseLong(streamId, 0, dash, 10), Long.parseLong(streamId, dash + 1, streamId.length(), 10));
    }

    @Override
    public String toString() {
        return millis + "-" + sequence;
    }
}
