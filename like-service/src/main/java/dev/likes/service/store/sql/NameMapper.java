package dev.likes.service.store.sql;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_name}. Names travel as bytes, so that no character set or collation has a say in them. The column {@code doomed} marks one for deletion. */
@Mapper
interface NameMapper {
    String SELECT = "SELECT id, name, doomed IS NOT NULL AS marked FROM like_name ${byKey} WHERE type_id = ${scope}";
    String INSERT = "INSERT INTO like_name (type_id, id, name) VALUES ${rows}";

    @SuppressWarnings("ArrayRecordComponent")
    record Row(long id, byte[] name, boolean marked) {}

    @Select(SELECT + " AND id IN (${items})")
    @Select(databaseId = Dialect.PG, value = Dialect.EACH + SELECT + " AND id = item" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<Row> find(int scope, SqlValues items);

    @Insert(databaseId = Dialect.MY, value = INSERT + " ON DUPLICATE KEY UPDATE doomed = NULL")
    @Insert(INSERT + " ON CONFLICT (type_id, id) DO UPDATE SET doomed = NULL")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") SqlValues rows);

    @Update("UPDATE like_name SET doomed = #{token} WHERE type_id = #{scope} AND id = #{id}")
    void mark(int scope, long id, String token);

    @Delete("DELETE FROM like_name WHERE type_id = #{scope} AND id = #{id} AND doomed = #{token}")
    void deleteIfMarked(int scope, long id, String token);

    @Delete("DELETE FROM like_name WHERE type_id = #{scope} AND id = #{id}")
    void delete(int scope, long id);
}
