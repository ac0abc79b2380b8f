package dev.likes.service.store.sql;

import dev.likes.service.store.UserTable;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** {@code like_user}. */
@Mapper
interface SqlUsers extends UserTable {

    String SELECT = "SELECT user_id, blocked, tokens_from, version, name FROM like_user";
    String IN_ORDER = " ORDER BY version, user_id LIMIT #{limit}";
    String INSERT = """
            <script>INSERT INTO like_user (user_id, blocked, tokens_from, version, name) VALUES
            <foreach collection="list" item="r" separator=",">(#{r.userId}, #{r.blocked}, #{r.tokensFrom}, #{r.version}, #{r.name})</foreach>
            """;

    @Override
    @Select("<script>" + SELECT
            + " WHERE user_id IN (<foreach collection='collection' item='id' separator=','>#{id}</foreach>)</script>")
    List<Row> rows(Collection<Long> users);

    @Override
    @Select(
            databaseId = Dialect.MY,
            value = SELECT
                    + " ${byVersion} WHERE version > #{place.version} OR (version = #{place.version} AND user_id > #{place.userId})"
                    + IN_ORDER)
    @Select(SELECT + " WHERE (version, user_id) > (#{place.version}, #{place.userId})" + IN_ORDER)
    List<Row> rowsAfter(After place, int limit);

    @Override
    @Select("SELECT COALESCE(MAX(version), 0) FROM like_user")
    long lastVersion();

    @Override
    @Insert(databaseId = Dialect.MY, value = INSERT + """
            ON DUPLICATE KEY UPDATE
                blocked = VALUES(blocked), tokens_from = VALUES(tokens_from), version = VALUES(version), name = VALUES(name)</script>""")
    @Insert(INSERT + """
            ON CONFLICT (user_id) DO UPDATE SET
                blocked = EXCLUDED.blocked, tokens_from = EXCLUDED.tokens_from, version = EXCLUDED.version, name = EXCLUDED.name</script>""")
    void save(List<Row> rows);

    @Override
    @Delete("DELETE FROM like_user WHERE version < #{version} AND NOT blocked")
    void expire(long version);
}
