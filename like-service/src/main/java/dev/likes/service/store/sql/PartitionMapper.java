package dev.likes.service.store.sql;

import dev.likes.service.model.Checkpoint;
import dev.likes.service.store.PartitionState;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** {@code like_partition}. */
@Mapper
interface PartitionMapper {

    String SELECT =
            "SELECT type_id, partition_index, partition_count, phase, epoch, checkpoint_millis, checkpoint_sequence,"
                    + " recoveries FROM like_partition";

    record Row(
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

    @Select(SELECT + " ORDER BY type_id, partition_index")
    List<Row> all();

    @Select(SELECT + " WHERE type_id = #{typeId} ORDER BY partition_index FOR UPDATE")
    List<Row> lockAll(int typeId);

    @Select(SELECT + " WHERE type_id = #{typeId} AND partition_index = #{index} FOR UPDATE")
    @Nullable
    Row lock(int typeId, int index);

    @Insert("""
            INSERT INTO like_partition (type_id, partition_index, partition_count, phase, epoch,
                                        checkpoint_millis, checkpoint_sequence, recoveries)
            VALUES (#{typeId}, #{s.index}, #{s.count}, #{s.phase}, #{s.epoch},
                    #{s.checkpoint.millis}, #{s.checkpoint.sequence}, #{s.recoveries})""")
    void insert(int typeId, PartitionState s);

    @Update("""
            UPDATE like_partition
            SET phase = #{s.phase}, epoch = #{s.epoch}, recoveries = #{s.recoveries},
                checkpoint_millis = #{s.checkpoint.millis}, checkpoint_sequence = #{s.checkpoint.sequence}
            WHERE type_id = #{typeId} AND partition_index = #{s.index}""")
    void update(int typeId, PartitionState s);

    @Update("UPDATE like_partition SET phase = 'RETIRING' WHERE type_id = #{typeId} AND phase = 'ACTIVE'")
    void retire(int typeId);

    @Delete("DELETE FROM like_partition WHERE type_id = #{typeId}")
    void deleteAll(int typeId);
}
