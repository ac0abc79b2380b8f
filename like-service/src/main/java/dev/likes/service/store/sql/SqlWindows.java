package dev.likes.service.store.sql;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Window;
import dev.likes.service.store.Trends;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** {@code like_window}: the half of {@link SqlTrends} that has the windows themselves. */
interface SqlWindows extends Trends.Writer {

    String WINDOWS = "SELECT type_id, seconds, phase, first_bucket, filled_to, wanted_at FROM like_window";
    String NEW_WINDOW = """
            INSERT INTO like_window (type_id, seconds, phase, first_bucket, filled_to, wanted_at)
            VALUES (#{typeId}, #{seconds}, #{phase}, #{firstBucket}, #{filledTo}, #{wantedAt})""";

    @Override
    @Select(WINDOWS + " ORDER BY type_id, seconds")
    List<Window> windows();

    @Override
    @Select(WINDOWS + " WHERE type_id = #{id}")
    List<Window> windowsOf(BizType type);

    @Override
    @Insert(databaseId = Dialect.MY, value = NEW_WINDOW + " ON DUPLICATE KEY UPDATE wanted_at = #{wantedAt}")
    @Insert(NEW_WINDOW + " ON CONFLICT (type_id, seconds) DO UPDATE SET wanted_at = #{wantedAt}")
    void want(Window window);

    @Override
    @Update("""
            UPDATE like_window SET phase = #{next.phase}, first_bucket = #{next.firstBucket}, filled_to = #{next.filledTo}
            WHERE type_id = #{old.typeId} AND seconds = #{old.seconds}
                AND phase = #{old.phase} AND first_bucket = #{old.firstBucket} AND filled_to = #{old.filledTo}""")
    boolean replace(Window old, Window next);

    @Override
    @Delete("DELETE FROM like_window WHERE type_id = #{typeId} AND seconds = #{seconds} AND phase = 'DROPPING'")
    void delete(Window window);
}
