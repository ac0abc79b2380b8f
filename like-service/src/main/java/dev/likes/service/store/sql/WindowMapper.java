package dev.likes.service.store.sql;

import dev.likes.service.model.Window;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** {@code like_window}. */
@Mapper
interface WindowMapper {

    String SELECT = "SELECT type_id, seconds, phase, first_bucket, filled_to, wanted_at FROM like_window";
    String INSERT = """
            INSERT INTO like_window (type_id, seconds, phase, first_bucket, filled_to, wanted_at)
            VALUES (#{typeId}, #{seconds}, #{phase}, #{firstBucket}, #{filledTo}, #{wantedAt})""";

    @Select(SELECT + " ORDER BY type_id, seconds")
    List<Window> all();

    @Select(SELECT + " WHERE type_id = #{typeId}")
    List<Window> ofType(int typeId);

    @Insert(databaseId = Dialect.MY, value = INSERT + " ON DUPLICATE KEY UPDATE wanted_at = #{wantedAt}")
    @Insert(
            databaseId = Dialect.PG,
            value = INSERT + " ON CONFLICT (type_id, seconds) DO UPDATE SET wanted_at = #{wantedAt}")
    void want(Window window);

    @Update("""
            UPDATE like_window SET phase = #{next.phase}, first_bucket = #{next.firstBucket}, filled_to = #{next.filledTo}
            WHERE type_id = #{old.typeId} AND seconds = #{old.seconds}
                AND phase = #{old.phase} AND first_bucket = #{old.firstBucket} AND filled_to = #{old.filledTo}""")
    boolean replace(Window old, Window next);

    @Delete("DELETE FROM like_window WHERE type_id = #{typeId} AND seconds = #{seconds} AND phase = 'DROPPING'")
    void delete(Window window);
}
