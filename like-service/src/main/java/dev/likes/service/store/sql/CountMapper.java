package dev.likes.service.store.sql;

import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Page;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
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
    String HEADS = "SELECT c.type_id, c.biz_id, c.liked_times, COALESCE(r.user_id, 0) AS user_id FROM";
    String IS_JOINED = "c.biz_id IN (${joined}) AND c.liked_times <= " + Page.TYPICAL_USERS;
    String INSERT = "INSERT INTO like_count (type_id, biz_id, liked_times, version) VALUES ${rows}";

    @Select(databaseId = Dialect.MY, value = SELECT + " ${byKey} WHERE type_id = ${typeId} AND biz_id IN (${items})")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + SELECT + " WHERE type_id = ${typeId} AND biz_id = item" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<ItemCount> find(int typeId, SqlValues items);

    record HeadRow(long typeId, long bizId, long count, long userId) {}

    /** Each count once; for a small item among the {@code joined}, once with each of its users. */
    @Select(
            databaseId = Dialect.MY,
            value = HEADS + " like_count c ${byKey} LEFT JOIN like_record r ${byKey}"
                    + " ON r.type_id = c.type_id AND r.biz_id = CASE WHEN " + IS_JOINED + " THEN c.biz_id END"
                    + " WHERE c.type_id IN (${types}) AND c.biz_id IN (${items}) LIMIT ${limit}")
    @Select(
            databaseId = Dialect.PG,
            value = HEADS + " unnest(ARRAY[${types}]) t CROSS JOIN unnest(ARRAY[${items}]) item"
                    + " CROSS JOIN LATERAL (SELECT * FROM like_count WHERE type_id = t AND biz_id = item OFFSET 0) c"
                    + " LEFT JOIN LATERAL (SELECT user_id FROM like_record WHERE type_id = t AND biz_id = item AND "
                    + IS_JOINED
                    + " OFFSET 0) r ON true LIMIT ${limit}")
    @Options(statementType = StatementType.STATEMENT)
    List<HeadRow> heads(SqlValues types, SqlValues items, SqlValues joined, int limit);

    /** {@code VALUES(column)} is the form that MySQL and MariaDB both have. */
    @Insert(
            databaseId = Dialect.MY,
            value = INSERT + " ON DUPLICATE KEY UPDATE liked_times = VALUES(liked_times), version = VALUES(version)")
    @Insert(
            databaseId = Dialect.PG,
            value =
                    INSERT
                            + " ON CONFLICT (type_id, biz_id) DO UPDATE SET liked_times = EXCLUDED.liked_times, version = EXCLUDED.version")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") SqlValues rows);

    @Select(SELECT + """
             ${byCount} WHERE type_id = #{typeId} AND liked_times > 0
            ORDER BY liked_times DESC, biz_id DESC LIMIT #{limit}""")
    List<ItemCount> top(int typeId, int limit);

    @Select("""
            SELECT biz_id FROM like_count ${byKey}
            WHERE type_id = #{typeId} AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}""")
    List<Long> items(int typeId, long after, int limit);

    @Delete("DELETE FROM like_count WHERE type_id = #{typeId} AND biz_id = #{item}")
    void delete(int typeId, long item);
}
