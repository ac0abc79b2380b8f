package dev.likes.service.model;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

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
        Rules rules,
        IdKind ids,
        Reactions reactions) {

    private static final String ONE_OF = " one of ";

    /** When a write is acknowledged: once Redis has it, or once the store has. {@code AUTO} takes the first that is safe. */
    public enum Durability {
        AUTO,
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
        SERVICES_WRITE,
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
        return new BizType(id, name, count, durability, events, routingKey, rules, ids, reactions);
    }

    public BizType withReactions(Reactions others) {
        return new BizType(id, name, partitions, durability, events, routingKey, rules, ids, others);
    }

    /** The first reaction, which has a count for every item. */
    public Reaction like() {
        return new Reaction(this, Reactions.FIRST);
    }

    /** The reaction that a request names; with no name, the like. */
    public Reaction reaction(@Nullable String reactionName) {
        if (reactionName == null) {
            return like();
        }
        return reactions
                .named(reactionName)
                .map(named -> new Reaction(this, named.id()))
                .orElseThrow(() -> new Refusal(
                        Reason.UNKNOWN_REACTION,
                        "bizType " + name + " has no reaction " + Refusal.quote(reactionName) + "; it has "
                                + (reactions.isEmpty() ? "none" : String.join(", ", reactions.names()))));
    }

    /** In order; a type without reactions has the like alone. */
    public List<Reaction> eachReaction() {
        return reactions.ids().stream().map(each -> new Reaction(this, each)).toList();
    }

    /** What all who write to a partition must agree on. Redis keeps it, and is closed to an instance with another. */
    public String layout() {
        return reactions.isEmpty()
                ? Integer.toString(partitions)
                : partitions
                        + (reactions.exclusive() ? ONE_OF : " any of ")
                        + reactions.ids().stream().sorted().map(String::valueOf).collect(joining(","));
    }

    public static boolean isExclusive(String layout) {
        return layout.contains(ONE_OF);
    }

    /** Types are keys on every request's way, and these few numbers tell them apart. */
    @Override
    public int hashCode() {
        return id * 31 + partitions;
    }
}
