package dev.likes.service.store.mysql;

import dev.likes.service.model.ItemCount;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_count}. */
@Mapper
interface CountMapper {

    String SELECT = "SELECT biz_id, liked_times, version FROM like_count";

    @Select(SELECT + " FORCE INDEX (PRIMARY) WHERE type_id = ${typeId} AND biz_id IN (${items})")
    @Options(statementType = StatementType.STATEMENT)
    List<ItemCount> find(int typeId, Numbers items);

    /** {@code VALUES(column)} is the form that MySQL and MariaDB both have. */
    @Insert("""
            INSERT INTO like_count (type_id, biz_id, liked_times, version) VALUES ${rows}
            ON DUPLICATE KEY UPDATE liked_times = VALUES(liked_times), version = VALUES(version)""")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") Numbers rows);

    @Select(SELECT + """
             FORCE INDEX (by_count) WHERE type_id = #{typeId} AND liked_times > 0
            ORDER BY liked_times DESC, biz_id DESC LIMIT #{limit}""")
    List<ItemCount> top(int typeId, int limit);

    @Select("""
            SELECT biz_id FROM like_count FORCE INDEX (PRIMARY)
            WHERE type_id = #{typeId} AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}""")
    List<Long> items(int typeId, long after, int limit);
}
