package dev.likes.service.store.sql;

import dev.likes.service.model.Reaction;
import dev.likes.service.store.ItemTable;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_item}. */
@Mapper
interface ItemMapper {

    String SELECT = "SELECT type_id, biz_id, state, owner_id, into_id, into_name FROM like_item";
    String INSERT = "INSERT INTO like_item (type_id, biz_id, state, owner_id, into_id, into_name) VALUES ${rows}";
    String OWNED = " WHERE i.owner_id = #{userId} AND i.type_id = #{reaction.type.id} AND i.state <> 'HIDDEN'";

    @Select(SELECT + " ${byKey} WHERE type_id = ${typeId} AND biz_id IN (${items})")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + SELECT + " WHERE type_id = ${typeId} AND biz_id = item" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<ItemTable.Row> find(int typeId, SqlValues items);

    @Select(SELECT + " ${byKey} WHERE type_id = #{typeId} AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}")
    List<ItemTable.Row> after(int typeId, long after, int limit);

    @Select(SELECT + " ${byOwner} WHERE owner_id = #{userId} ORDER BY type_id, biz_id LIMIT #{limit}")
    List<ItemTable.Row> ownedBy(long userId, int limit);

    @Select("SELECT DISTINCT type_id FROM like_item ${byOwner} WHERE owner_id = #{userId}")
    List<Integer> typesOwnedBy(long userId);

    @Select("SELECT COALESCE(SUM(c.liked_times), 0) FROM like_item i ${byOwner}"
            + " ${inThisOrder} like_count c ${byKey} ON c.type_id = #{reaction.recordsId} AND c.biz_id = i.biz_id"
            + OWNED)
    @Select(
            databaseId = Dialect.PG,
            value = "SELECT COALESCE(SUM(c.liked_times), 0) FROM like_item i, LATERAL ("
                    + "SELECT liked_times FROM like_count WHERE type_id = #{reaction.recordsId} AND biz_id = i.biz_id OFFSET 0) c"
                    + OWNED)
    long received(Reaction reaction, long userId);

    @Insert(databaseId = Dialect.MY, value = INSERT + """
             ON DUPLICATE KEY UPDATE
                state = VALUES(state), owner_id = VALUES(owner_id), into_id = VALUES(into_id), into_name = VALUES(into_name)""")
    @Insert(INSERT + """
             ON CONFLICT (type_id, biz_id) DO UPDATE SET
                state = EXCLUDED.state, owner_id = EXCLUDED.owner_id, into_id = EXCLUDED.into_id, into_name = EXCLUDED.into_name""")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") SqlValues rows);
}
