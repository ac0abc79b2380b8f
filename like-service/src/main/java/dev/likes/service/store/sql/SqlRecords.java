package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.UserHash;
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

/**
 * {@code like_record}. Each query makes sure of its index, so that stale statistics cannot turn it into a scan of a huge item.
 * On PostgreSQL, {@code liked_at <> 0} does that: it is the condition of the two lists' indexes.
 */
@Mapper
interface SqlRecords extends SqlCounts {

    String SELECT = "SELECT biz_id, user_id, liked_at FROM like_record";
    String TALLY = "SELECT biz_id, COUNT(*) FROM like_record ${byKey} WHERE type_id = #{reaction.recordsId}";
    String KEY_IN = " WHERE (type_id, biz_id, user_hash, user_id) IN ";
    String BY_KEY = " ORDER BY biz_id, user_hash, user_id LIMIT #{limit}";
    String NEWEST_ITEMS = " ORDER BY liked_at DESC, biz_id DESC LIMIT #{limit}";
    String NEWEST_USERS = " ORDER BY liked_at DESC, user_id DESC LIMIT #{limit}";

    record Tally(long bizId, long records) {}

    @Override
    default void insert(Reaction reaction, Collection<Like> likes) {
        if (!likes.isEmpty()) {
            insertRows(SqlValues.rows(likes, like -> new long[] {
                reaction.recordsId(), like.bizId(), UserHash.of(like.userId()), like.userId(), like.likedAt()
            }));
        }
    }

    @Insert("INSERT INTO like_record (type_id, biz_id, user_hash, user_id, liked_at) VALUES ${rows}")
    @Options(statementType = StatementType.STATEMENT)
    void insertRows(@Param("rows") SqlValues rows);

    @Override
    default void delete(Reaction reaction, Collection<LikeKey> keys) {
        SqlValues.chunks(keys).forEach(chunk -> deleteRows(SqlValues.keys(reaction.recordsId(), chunk)));
    }

    @Delete(databaseId = Dialect.MY, value = "DELETE r FROM like_record r ${byKey}" + KEY_IN + "(${keys})")
    @Delete(databaseId = Dialect.PG, value = """
            DELETE FROM like_record WHERE ctid = ANY (ARRAY(
                SELECT (SELECT ctid FROM like_record WHERE (type_id, biz_id, user_hash, user_id) = (t, b, h, u))
                FROM (VALUES ${keys}) k(t, b, h, u)))""")
    @Delete(databaseId = Dialect.LITE, value = "DELETE FROM like_record" + KEY_IN + "(SELECT * FROM (VALUES ${keys}))")
    @Options(statementType = StatementType.STATEMENT)
    void deleteRows(@Param("keys") SqlValues keys);

    @Override
    default Map<LikeKey, Like> existing(Reaction reaction, Collection<LikeKey> keys) {
        return SqlValues.inChunks(keys, chunk -> find(SqlValues.keys(reaction.recordsId(), chunk)))
                .collect(toMap(Like::key, like -> like));
    }

    @Select(databaseId = Dialect.MY, value = SELECT + " ${byKey}" + KEY_IN + "(${keys})")
    @Select(
            databaseId = Dialect.PG,
            value = "SELECT r.* FROM (VALUES ${keys}) k(t, b, h, u), LATERAL (" + SELECT
                    + " WHERE (type_id, biz_id, user_hash, user_id) = (t, b, h, u) LIMIT 1) r")
    @Select(
            databaseId = Dialect.LITE,
            value = "SELECT biz_id, user_id, liked_at FROM (VALUES ${keys}) CROSS JOIN like_record"
                    + " ON (type_id, biz_id, user_hash, user_id) = (column1, column2, column3, column4)")
    @Options(statementType = StatementType.STATEMENT)
    List<Like> find(@Param("keys") SqlValues keys);

    @Override
    default List<Like> inPages(Reaction reaction, Collection<Page> pages, int limit) {
        return SqlValues.inChunks(
                        pages, chunk -> inRanges(reaction, SqlValues.ranges(chunk), SqlValues.pages(chunk), limit))
                .distinct()
                .limit(limit)
                .toList();
    }

    /** The pages come both as a condition and as rows. */
    @Select(
            databaseId = Dialect.MY,
            value = SELECT + " ${byKey} WHERE type_id = ${reaction.recordsId()} AND (${ranges}) LIMIT ${limit}")
    @Select(databaseId = Dialect.PG, value = """
            SELECT r.* FROM (VALUES ${rows}) p(item, low, high), LATERAL (
                SELECT biz_id, user_id, 0::bigint AS liked_at FROM like_record
                WHERE type_id = ${reaction.recordsId()} AND biz_id = item AND user_hash BETWEEN low AND high LIMIT ${limit}) r
            LIMIT ${limit}""")
    @Select(databaseId = Dialect.LITE, value = """
            SELECT biz_id, user_id, liked_at FROM (VALUES ${rows}) CROSS JOIN like_record
            ON type_id = ${reaction.recordsId()} AND biz_id = column1 AND user_hash BETWEEN column2 AND column3 LIMIT ${limit}""")
    @Options(statementType = StatementType.STATEMENT)
    List<Like> inRanges(Reaction reaction, SqlValues ranges, SqlValues rows, int limit);

    @Override
    @Select(databaseId = Dialect.MY, value = SELECT + """
             ${byKey} WHERE type_id = #{reaction.recordsId} AND (biz_id > #{after.bizId}
                OR (biz_id = #{after.bizId} AND user_hash > #{after.userHash})
                OR (biz_id = #{after.bizId} AND user_hash = #{after.userHash} AND user_id > #{after.userId}))
            """ + BY_KEY)
    @Select(SELECT
            + " WHERE type_id = #{reaction.recordsId} AND (biz_id, user_hash, user_id) > (#{after.bizId}, #{after.userHash}, #{after.userId})"
            + BY_KEY)
    List<Like> scan(Reaction reaction, LikeKey after, int limit);

    @Override
    @Select(databaseId = Dialect.MY, value = SELECT + """
             FORCE INDEX (by_user) WHERE type_id = #{reaction.recordsId} AND user_id = #{userId}
                AND (liked_at < #{after.likedAt} OR (liked_at = #{after.likedAt} AND biz_id < #{after.id}))
            """ + NEWEST_ITEMS)
    @Select(SELECT + """
             WHERE type_id = #{reaction.recordsId} AND user_id = #{userId} AND liked_at <> 0
                AND (liked_at, biz_id) < (#{after.likedAt}, #{after.id})
            """ + NEWEST_ITEMS)
    List<Like> likesOfUser(Reaction reaction, long userId, After after, int limit);

    @Override
    default List<Integer> reactionsOfUser(List<Integer> recordsIds, long userId) {
        return recordsIds.isEmpty() ? List.of() : findReactions(SqlValues.list(recordsIds), userId);
    }

    @Select(
            databaseId = Dialect.MY,
            value =
                    "SELECT DISTINCT type_id FROM like_record FORCE INDEX (by_user) WHERE type_id IN (${types}) AND user_id = #{userId}")
    @Select(databaseId = Dialect.PG, value = """
            SELECT t FROM unnest(ARRAY[${types}]) t, LATERAL (
                SELECT FROM like_record WHERE type_id = t AND user_id = #{userId} AND liked_at <> 0 ORDER BY liked_at LIMIT 1) r""")
    @Select(databaseId = Dialect.LITE, value = """
            SELECT value FROM json_each('[${types}]')
            WHERE EXISTS (SELECT 1 FROM like_record WHERE type_id = value AND user_id = #{userId})""")
    List<Integer> findReactions(SqlValues types, long userId);

    @Override
    @Select(databaseId = Dialect.MY, value = SELECT + """
             ${byItem} WHERE type_id = #{reaction.recordsId} AND biz_id = #{bizId}
                AND (liked_at < #{after.likedAt} OR (liked_at = #{after.likedAt} AND user_id < #{after.id}))
            """ + NEWEST_USERS)
    @Select(SELECT + """
             WHERE type_id = #{reaction.recordsId} AND biz_id = #{bizId} AND liked_at <> 0
                AND (liked_at, user_id) < (#{after.likedAt}, #{after.id})
            """ + NEWEST_USERS)
    List<Like> likersOfItem(Reaction reaction, long bizId, After after, int limit);

    @Override
    default Map<Long, Long> tally(Reaction reaction, Collection<Long> items) {
        return SqlValues.inChunks(items, chunk -> count(reaction, SqlValues.list(chunk)))
                .collect(toMap(Tally::bizId, Tally::records));
    }

    @Select(TALLY + " AND biz_id IN (${items}) GROUP BY biz_id")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + TALLY + " AND biz_id = item GROUP BY biz_id" + Dialect.EACH_END)
    List<Tally> count(Reaction reaction, SqlValues items);

    /** All hop from item to item: MySQL by itself, and the others by a recursion. */
    @Override
    @Select(databaseId = Dialect.MY, value = """
            SELECT DISTINCT biz_id FROM like_record ${byKey}
            WHERE type_id = #{reaction.recordsId} AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}""")
    @Select("""
            WITH RECURSIVE hop(item) AS (
                SELECT CAST(#{after} AS bigint)
                UNION ALL
                SELECT (SELECT biz_id FROM like_record WHERE type_id = #{reaction.recordsId} AND biz_id > item ORDER BY biz_id LIMIT 1)
                FROM hop WHERE item IS NOT NULL)
            SELECT item FROM hop WHERE item > #{after} LIMIT #{limit}""")
    List<Long> recordedItems(Reaction reaction, long after, int limit);
}
