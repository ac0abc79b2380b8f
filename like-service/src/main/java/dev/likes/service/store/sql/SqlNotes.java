package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.store.Notes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_note}. */
@Mapper
interface SqlNotes extends Notes {

    String OF_KIND = " WHERE kind = '${kind}' AND type_id = ${type.id()}";
    String SELECT = "SELECT id, noted_at FROM like_note" + OF_KIND;
    String INSERT = "INSERT INTO like_note (kind, type_id, id, noted_at) VALUES ${rows}";

    record Row(long id, long time) {}

    @Override
    default Map<Long, Long> times(Kind kind, BizType type, Collection<Long> ids) {
        return SqlValues.inChunks(ids, chunk -> find(kind, type, SqlValues.list(chunk)))
                .collect(toMap(Row::id, Row::time));
    }

    @Select(SELECT + " AND id IN (${items})")
    @Select(databaseId = Dialect.PG, value = Dialect.EACH + SELECT + " AND id = item" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<Row> find(Kind kind, BizType type, SqlValues items);

    @Override
    @Select("SELECT id FROM like_note" + OF_KIND
            + " AND id > #{afterId} AND noted_at < #{before} ORDER BY id LIMIT #{limit}")
    List<Long> idsAfter(Kind kind, BizType type, long afterId, long before, int limit);

    @Override
    default void note(Kind kind, BizType type, Collection<Long> ids, long time) {
        SqlValues.chunks(ids).forEach(chunk -> save(SqlValues.notes(kind, type.id(), chunk, time)));
    }

    @Insert(INSERT + " ON CONFLICT (kind, type_id, id) DO UPDATE SET noted_at = EXCLUDED.noted_at")
    @Insert(databaseId = Dialect.MY, value = INSERT + " ON DUPLICATE KEY UPDATE noted_at = VALUES(noted_at)")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") SqlValues rows);

    @Override
    default void forget(Kind kind, BizType type, List<Long> ids, long before) {
        delete(kind, type, SqlValues.list(ids), before);
    }

    @Delete("DELETE FROM like_note" + OF_KIND + " AND id IN (${items}) AND noted_at < #{before}")
    @Delete(
            databaseId = Dialect.MY,
            value = "DELETE n FROM like_note n ${byKey}" + OF_KIND + " AND id IN (${items}) AND noted_at < #{before}")
    void delete(Kind kind, BizType type, SqlValues items, long before);
}
