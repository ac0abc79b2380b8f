package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.StoreId;
import java.util.List;

/** The store's list of types and their partitions. */
public interface Catalog {

    /** A type as the store knows it. */
    record Entry(int id, String name, BizType.Events events, String routingKey) {}

    StoreId storeId();

    /** Adds the type with that many partitions if it is new, ignoring case; otherwise updates how it announces. */
    int register(String name, BizType.Events events, String routingKey, int partitions);

    List<Entry> types();

    /** The type's partitions, by index. */
    List<PartitionState> partitions(int typeId);

    /** Moves the type's active partitions to {@code RETIRING}. */
    void retire(int typeId);

    /** Replaces the type's partitions with their {@link PartitionState#successors}, if there are any. */
    void repartition(int typeId, int partitions);
}
