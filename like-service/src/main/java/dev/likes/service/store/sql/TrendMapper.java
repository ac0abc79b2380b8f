package dev.likes.service.store.sql;

import dev.likes.service.model.Trend;
import dev.likes.service.store.Trends;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_trend}, and the records that it sums. */
@Mapper
interface TrendMapper {

    String SELECT = "SELECT biz_id, likes, oldest, buckets FROM like_trend";
    String INSERT = "INSERT INTO like_trend (type_id, seconds, biz_id, likes, oldest, buckets) VALUES ${rows}";
    String COUNT = """
            SELECT biz_id, liked_at ${div} ${width} AS bucket, COUNT(*) AS likes FROM like_record ${byItem}
            WHERE type_id = ${typeId} AND liked_at >= ${start}""";
    String OF_WINDOW = " WHERE type_id = ${typeId} AND seconds = ${seconds}";

    record Row(long bizId, long likes, long oldest, String buckets) {
        Trends.Stored stored() {
            return new Trends.Stored(Trend.parse(bizId, buckets), likes, oldest);
        }
    }

    record Bucket(long bizId, long number, long likes) {}

    @Select(databaseId = Dialect.MY, value = SELECT + " ${byKey}" + OF_WINDOW + " AND biz_id IN (${items})")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + SELECT + OF_WINDOW + " AND biz_id = item" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<Row> find(int typeId, int seconds, SqlValues items);

    @Insert(
            databaseId = Dialect.MY,
            value =
                    INSERT
                            + " ON DUPLICATE KEY UPDATE likes = VALUES(likes), oldest = VALUES(oldest), buckets = VALUES(buckets)")
    @Insert(
            databaseId = Dialect.PG,
            value =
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
    @Options(statementType = StatementType.STATEMENT)
    void delete(int typeId, int seconds, SqlValues items);

    @Select(SELECT + " ${byCount}" + OF_WINDOW + " AND likes > 0 ORDER BY likes DESC, biz_id DESC LIMIT #{limit}")
    List<Row> top(int typeId, int seconds, int limit);

    @Select("SELECT biz_id FROM like_trend ${byKey}" + OF_WINDOW
            + " AND biz_id > #{after} AND oldest < #{bucket} ORDER BY biz_id LIMIT #{limit}")
    List<Long> olderThan(int typeId, int seconds, long bucket, long after, int limit);

    @Select(databaseId = Dialect.MY, value = COUNT + " AND biz_id IN (${items}) GROUP BY biz_id, bucket")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + COUNT + " AND biz_id = item GROUP BY biz_id, bucket" + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<Bucket> count(int typeId, SqlValues items, long width, long start);
}
