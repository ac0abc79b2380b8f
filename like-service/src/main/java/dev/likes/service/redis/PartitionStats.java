package dev.likes.service.redis;

import java.time.Duration;
import java.util.function.ToLongFunction;

/**
 * The state of an open partition. Times are epoch milliseconds, and 0 means never. {@code flushedAt} is by Redis's
 * clock, and the others by the partition's, which never steps back.
 *
 * @param backlog the changes that are not flushed yet
 * @param nearlyFull whether its Redis server is close to {@code maxmemory}
 * @param hasOldKeys whether keys of an old epoch may remain
 * @param hasFlushedEntries whether the journal has changes that are left only for readers
 */
public record PartitionStats(
        long now,
        long backlog,
        long oldestUnflushedAt,
        long flushedAt,
        long scheduledAt,
        long residentItems,
        boolean nearlyFull,
        boolean hasOldKeys,
        boolean hasFlushedEntries) {
    static PartitionStats of(Reply reply, ServerInfo server) {
        ToLongFunction<String> field = reply.namedNumbers();
        return new PartitionStats(
                field.applyAsLong("now"),
                field.applyAsLong("backlog"),
                field.applyAsLong("oldestUnflushedAt"),
                field.applyAsLong("flushedAt"),
                field.applyAsLong("scheduledAt"),
                field.applyAsLong("residentItems"),
                server.isNearlyFull(),
                field.applyAsLong("hasOldKeys") == 1,
                field.applyAsLong("hasFlushedEntries") == 1);
    }

    public Duration backlogAge() {
        return Duration.ofMillis(backlog == 0 ? 0 : now - oldestUnflushedAt);
    }
}
