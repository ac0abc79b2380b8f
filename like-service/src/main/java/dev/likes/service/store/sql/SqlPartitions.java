package dev.likes.service.store.sql;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.likes.service.model.Checkpoint;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionState;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** {@code like_partition}: the half of {@link SqlCatalog} that has the partitions. */
interface SqlPartitions extends Catalog {

    String SELECT =
            "SELECT type_id, partition_index, partition_count, phase, epoch, checkpoint_millis, checkpoint_sequence,"
                    + " recoveries FROM like_partition";

    record PartitionRow(
            int typeId,
            int index,
            int count,
            PartitionState.Phase phase,
            long epoch,
            long millis,
            long sequence,
            long recoveries) {
        PartitionState state() {
            return new PartitionState(index, count, phase, epoch, new Checkpoint(millis, sequence), recoveries);
        }
    }

    @Override
    default Map<Integer, List<PartitionState>> partitions() {
        return allPartitions().stream()
                .collect(groupingBy(PartitionRow::typeId, mapping(PartitionRow::state, toList())));
    }

    @Override
    default List<PartitionState> repartition(int typeId, int count) {
        List<PartitionState> successors = PartitionState.successors(
                lockAll(typeId).stream().map(PartitionRow::state).toList(), count);
        if (!successors.isEmpty()) {
            deletePartitions(typeId);
            successors.forEach(state -> addPartition(typeId, state));
        }
        return successors;
    }

    @Select(SELECT + " ORDER BY type_id, partition_index")
    List<PartitionRow> allPartitions();

    @Select(SELECT + " WHERE type_id = #{typeId} ORDER BY partition_index ${forUpdate}")
    List<PartitionRow> lockAll(int typeId);

    @Select(SELECT + " WHERE type_id = #{typeId} AND partition_index = #{index} ${forUpdate}")
    @Nullable
    PartitionRow lockPartition(int typeId, int index);

    @Insert("""
            INSERT INTO like_partition (type_id, partition_index, partition_count, phase, epoch,
                                        checkpoint_millis, checkpoint_sequence, recoveries)
            VALUES (#{typeId}, #{s.index}, #{s.count}, #{s.phase}, #{s.epoch},
                    #{s.checkpoint.millis}, #{s.checkpoint.sequence}, #{s.recoveries})""")
    void addPartition(int typeId, PartitionState s);

    @Update("""
            UPDATE like_partition
            SET phase = #{s.phase}, epoch = #{s.epoch}, recoveries = #{s.recoveries},
                checkpoint_millis = #{s.checkpoint.millis}, checkpoint_sequence = #{s.checkpoint.sequence}
            WHERE type_id = #{typeId} AND partition_index = #{s.index}""")
    void saveState(int typeId, PartitionState s);

    @Override
    @Update("UPDATE like_partition SET phase = 'RETIRING' WHERE type_id = #{typeId} AND phase = 'ACTIVE'")
    long retire(int typeId);

    @Delete("DELETE FROM like_partition WHERE type_id = #{typeId}")
    void deletePartitions(int typeId);
}
