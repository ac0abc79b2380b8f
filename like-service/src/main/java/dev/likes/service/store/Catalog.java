package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.StoreId;
import java.util.List;
import java.util.Map;

/** The store's list of types and their partitions. What changes partitions runs in {@link PartitionLocks#changingCatalog}. */
public interface Catalog {
    /** A type as the store knows it. */
    record Entry(
            int id,
            String name,
            BizType.Events events,
            String routingKey,
            IdKind ids,
            List<String> reactions,
            boolean exclusive) {
        /** For {@link #register}, which gives out the ids. */
        public static final int NO_ID = 0;
    }

    StoreId storeId();

    /** Within {@link PartitionLocks#changingCatalog}: keeps out all others who call this, until the transaction ends. */
    void lock();

    /** The key of the ids' hash, in hex. The first candidate that the store ever gets is kept for good. */
    String idKey(String candidate);

    IdKind userIds();

    void setUserIds(IdKind kind);

    /** The negative id of a reaction after a type's first, ignoring case. It is given out once, and never changes. */
    int reactionId(int typeId, String name);

    /** Every such reaction that the type has ever been given. */
    List<Reactions.Named> reactionsEver(int typeId);

    /** The time by the store's clock, in epoch milliseconds. */
    long now();

    /** The type's id, ignoring case. A new type is added with that many partitions; a known one is left as it is. */
    int register(Entry type, int partitions);

    /** Replaces what the store knows of a type. */
    void update(Entry type);

    List<Entry> types();

    /** Every type's partitions in the order of their index, by the type's id. */
    Map<Integer, List<PartitionState>> partitions();

    /** Moves the type's active partitions to {@code RETIRING}, and returns how many those were. */
    long retire(int typeId);

    /** Replaces the type's partitions with their {@link PartitionState#successors}, if there are any, and returns those. */
    List<PartitionState> repartition(int typeId, int partitions);
}
