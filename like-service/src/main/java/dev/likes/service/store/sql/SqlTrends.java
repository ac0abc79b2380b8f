package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_trend}, and the records that it sums. */
@Mapper
interface SqlTrends extends SqlWindows {

    String SELECT = "SELECT biz_id, likes, oldest, buckets FROM like_trend";
    String INSERT = "INSERT INTO like_trend (type_id, seconds, biz_id, likes, oldest, buckets) VALUES ${rows}";
    String COUNT = """
            SELECT biz_id, liked_at ${div} ${width} AS bucket, COUNT(*) AS likes FROM like_record ${byItem}
            WHERE type_id = ${reaction.recordsId()} AND liked_at >= ${start}""";
    String OF_WINDOW = " WHERE type_id = ${reaction.recordsId()} AND seconds = ${window.seconds()}";

    record Bucket(long bizId, long number, long likes) {}

    @Override
    default Map<Long, Stored> storedTrends(Reaction reaction, Window window, Collection<Long> items) {
        return SqlValues.inChunks(items, chunk -> find(reaction, window, SqlValues.list(chunk)))
                .collect(toMap(stored -> stored.trend().bizId(), stored -> stored));
    }

    @Select(SELECT + " ${byKey}" + OF_WINDOW + " AND biz_id IN (${items})")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + SELECT + OF_WINDOW + " AND biz_id = item" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<Stored> find(Reaction reaction, Window window, SqlValues items);

    @Override
    default void saveTrends(Reaction reaction, Window window, Collection<Trend> changed) {
        List<Trend> kept = changed.stream().filter(trend -> !trend.isEmpty()).toList();
        if (!kept.isEmpty()) {
            save(SqlValues.trends(reaction.recordsId(), window.seconds(), kept));
        }
        SqlValues.chunks(changed.stream()
                        .filter(Trend::isEmpty)
                        .map(Trend::bizId)
                        .toList())
                .forEach(chunk -> deleteTrends(reaction, window, SqlValues.list(chunk)));
    }

    @Insert(
            databaseId = Dialect.MY,
            value =
                    INSERT
                            + " ON DUPLICATE KEY UPDATE likes = VALUES(likes), oldest = VALUES(oldest), buckets = VALUES(buckets)")
    @Insert(
            INSERT
                    + " ON CONFLICT (type_id, seconds, biz_id) DO UPDATE SET likes = EXCLUDED.likes, oldest = EXCLUDED.oldest, buckets = EXCLUDED.buckets")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") SqlValues rows);

    @Delete(
            databaseId = Dialect.MY,
            value = "DELETE t FROM like_trend t ${byKey}" + OF_WINDOW + " AND biz_id IN (${items})")
    @Delete(
            databaseId = Dialect.PG,
            value = "DELETE FROM like_trend WHERE ctid = ANY (ARRAY(" + Dialect.EACH
                    + "SELECT ctid AS place FROM like_trend" + OF_WINDOW + " AND biz_id = item" + Dialect.EACH_END
                    + "))")
    @Delete(databaseId = Dialect.LITE, value = "DELETE FROM like_trend" + OF_WINDOW + " AND biz_id IN (${items})")
    @Options(statementType = StatementType.STATEMENT)
    void deleteTrends(Reaction reaction, Window window, SqlValues items);

    @Override
    @Select(SELECT + " ${byCount}" + OF_WINDOW + " AND likes > 0 ORDER BY likes DESC, biz_id DESC LIMIT #{limit}")
    List<Stored> top(Reaction reaction, Window window, int limit);

    @Override
    @Select("SELECT biz_id FROM like_trend ${byKey}" + OF_WINDOW
            + " AND biz_id > #{after} AND oldest < #{bucket} ORDER BY biz_id LIMIT #{limit}")
    List<Long> olderThan(Reaction reaction, Window window, long bucket, long after, int limit);

    @Override
    default Map<Long, Trend> countedTrends(Reaction reaction, Window window, Collection<Long> items) {
        long width = window.bucketMillis();
        Map<Long, Trend> counted = new HashMap<>();
        SqlValues.inChunks(items, chunk -> count(reaction, SqlValues.list(chunk), width, window.firstBucket() * width))
                .forEach(bucket -> counted.computeIfAbsent(bucket.bizId(), Trend::none)
                        .buckets()
                        .put(bucket.number(), bucket.likes()));
        return counted;
    }

    @Select(COUNT + " AND biz_id IN (${items}) GROUP BY biz_id, bucket")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + COUNT + " AND biz_id = item GROUP BY biz_id, bucket" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<Bucket> count(Reaction reaction, SqlValues items, long width, long start);
}
