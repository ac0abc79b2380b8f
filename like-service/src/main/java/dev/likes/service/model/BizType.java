package dev.likes.service.model;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * A kind of thing that can be liked.
 *
 * @param id the store's small number for it
 * @param name as configured
 */
public record BizType(
        int id,
        String name,
        int partitions,
        Durability durability,
        Events events,
        String routingKey,
        Access access,
        boolean publicLikers) {

    /** When a write is acknowledged: once Redis has it, or once the store has. */
    public enum Durability {
        WRITE_BEHIND,
        WRITE_THROUGH
    }

    /** What a flush announces. */
    public enum Events {
        MERGED,
        PER_CHANGE,
        NONE
    }

    /** Who may use the type. */
    public enum Access {
        PUBLIC,
        SERVICES
    }

    /** The partition of an item: CRC-32 of its id's decimal text, modulo the number of partitions. */
    public Partition partitionOf(long bizId) {
        if (partitions == 1) {
            return new Partition(this, 0);
        }
        var crc = new CRC32();
        crc.update(Long.toString(bizId).getBytes(US_ASCII));
        return new Partition(this, (int) (crc.getValue() % partitions));
    }

    /** The values, grouped by the partition of their item, and in their order within each. */
    public <T> Map<Partition, List<T>> byPartition(List<T> values, ToLongFunction<T> bizId) {
        if (partitions == 1 && !values.isEmpty()) {
            return Map.of(new Partition(this, 0), values);
        }
        return values.stream().collect(groupingBy(value -> partitionOf(bizId.applyAsLong(value))));
    }

    public List<Partition> allPartitions() {
        return IntStream.range(0, partitions)
                .mapToObj(index -> new Partition(this, index))
                .toList();
    }

    /** The same type, cut into another number of partitions. */
    public BizType withPartitions(int count) {
        return new BizType(id, name, count, durability, events, routingKey, access, publicLikers);
    }
}
