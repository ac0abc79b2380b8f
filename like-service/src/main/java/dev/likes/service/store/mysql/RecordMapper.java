package dev.likes.service.store.mysql;

import dev.likes.service.model.Like;
import dev.likes.service.store.Records;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_record}. Each query names its index, so that stale statistics cannot turn it into a scan of a huge item. */
@Mapper
interface RecordMapper {

    String SELECT = "SELECT biz_id, user_id, liked_at FROM like_record";

    record Tally(long bizId, long records) {}

    @Insert("INSERT INTO like_record (type_id, biz_id, user_hash, user_id, liked_at) VALUES ${rows}")
    @Options(statementType = StatementType.STATEMENT)
    void insert(@Param("rows") Numbers rows);

    @Delete("""
            DELETE r FROM like_record r FORCE INDEX (PRIMARY)
            WHERE (type_id, biz_id, user_hash, user_id) IN (${keys})""")
    @Options(statementType = StatementType.STATEMENT)
    void delete(@Param("keys") Numbers keys);

    @Select(SELECT + " FORCE INDEX (PRIMARY) WHERE (type_id, biz_id, user_hash, user_id) IN (${keys})")
    @Options(statementType = StatementType.STATEMENT)
    List<Like> find(@Param("keys") Numbers keys);

    @Select(SELECT + " FORCE INDEX (PRIMARY) WHERE type_id = ${typeId} AND (${ranges}) LIMIT ${limit}")
    @Options(statementType = StatementType.STATEMENT)
    List<Like> inRanges(int typeId, Numbers ranges, int limit);

    @Select(SELECT + """
             FORCE INDEX (PRIMARY)
            WHERE type_id = #{typeId} AND (biz_id > #{bizId}
               OR (biz_id = #{bizId} AND user_hash > #{hash})
               OR (biz_id = #{bizId} AND user_hash = #{hash} AND user_id > #{userId}))
            ORDER BY biz_id, user_hash, user_id LIMIT #{limit}""")
    List<Like> scan(int typeId, long bizId, long hash, long userId, int limit);

    @Select(SELECT + """
             FORCE INDEX (by_user)
            WHERE type_id = #{typeId} AND user_id = #{userId}
              AND (liked_at < #{after.likedAt} OR (liked_at = #{after.likedAt} AND biz_id < #{after.id}))
            ORDER BY liked_at DESC, biz_id DESC LIMIT #{limit}""")
    List<Like> ofUser(int typeId, long userId, Records.After after, int limit);

    @Select(SELECT + """
             FORCE INDEX (by_item)
            WHERE type_id = #{typeId} AND biz_id = #{bizId}
              AND (liked_at < #{after.likedAt} OR (liked_at = #{after.likedAt} AND user_id < #{after.id}))
            ORDER BY liked_at DESC, user_id DESC LIMIT #{limit}""")
    List<Like> ofItem(int typeId, long bizId, Records.After after, int limit);

    @Select("""
            SELECT biz_id, COUNT(*) FROM like_record FORCE INDEX (PRIMARY)
            WHERE type_id = #{typeId} AND biz_id IN (${items}) GROUP BY biz_id""")
    List<Tally> tally(int typeId, Numbers items);

    @Select("""
            SELECT DISTINCT biz_id FROM like_record FORCE INDEX (PRIMARY)
            WHERE type_id = #{typeId} AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}""")
    List<Long> items(int typeId, long after, int limit);
}
