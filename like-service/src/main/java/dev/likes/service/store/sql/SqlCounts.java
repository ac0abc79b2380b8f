package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** {@code like_count}: the half of {@link SqlRecords} that has the counts. */
interface SqlCounts extends Records.Writer {

    String COUNTS = "SELECT biz_id, liked_times, version FROM like_count";
    String HEADS = "SELECT c.type_id, c.biz_id, c.liked_times, COALESCE(r.user_id, 0) AS user_id FROM";
    String RULED = " UNION ALL SELECT 0, biz_id, 0, 0 FROM ";
    String IS_JOINED = "c.biz_id IN (${joined}) AND c.liked_times <= " + Page.TYPICAL_USERS;
    String INSERT = "INSERT INTO like_count (type_id, biz_id, liked_times, version) VALUES ${rows}";

    @Override
    default Map<Long, ItemCount> counts(Reaction reaction, Collection<Long> items) {
        return SqlValues.inChunks(items, chunk -> findCounts(reaction, SqlValues.list(chunk)))
                .collect(toMap(ItemCount::bizId, count -> count));
    }

    @Select(COUNTS + " ${byKey} WHERE type_id = ${reaction.recordsId()} AND biz_id IN (${items})")
    @Select(
            databaseId = Dialect.PG,
            value = Dialect.EACH + COUNTS + " WHERE type_id = ${reaction.recordsId()} AND biz_id = item"
                    + Dialect.EACH_END)
    @Options(statementType = StatementType.STATEMENT)
    List<ItemCount> findCounts(Reaction reaction, SqlValues items);

    @Override
    default Heads heads(BizType type, Map<Long, Boolean> withUsers) {
        Set<Long> ruled = new HashSet<>();
        List<Long> types = type.eachReaction().stream()
                .map(reaction -> (long) reaction.recordsId())
                .toList();
        List<Map<Long, Head>> heads =
                types.stream().<Map<Long, Head>>map(each -> new HashMap<>()).toList();
        for (List<Long> items : SqlValues.chunks(withUsers.keySet())) {
            List<Long> joined = Stream.concat(Stream.of(0L), items.stream().filter(withUsers::get))
                    .toList();
            int limit = types.size() * (items.size() + joined.size() * Page.TYPICAL_USERS) + items.size();
            List<HeadRow> rows =
                    findHeads(type.id(), SqlValues.list(types), SqlValues.list(items), SqlValues.list(joined), limit);
            for (HeadRow row : rows) {
                if (row.typeId() == 0) {
                    ruled.add(row.bizId());
                    continue;
                }
                boolean read = row.count() <= Page.TYPICAL_USERS && withUsers.getOrDefault(row.bizId(), false);
                List<Long> users = heads.get(types.indexOf(row.typeId()))
                        .computeIfAbsent(row.bizId(), item -> new Head(row.count(), read ? new ArrayList<>() : null))
                        .users();
                if (users != null && row.userId() != LikeKey.NO_USER) {
                    users.add(row.userId());
                }
                if (rows.size() == limit || (users != null && users.size() > Page.MAX_USERS)) {
                    // A count is far below its records.
                    return Records.Writer.super.heads(type, withUsers);
                }
            }
        }
        return new Heads(heads, ruled);
    }

    record HeadRow(long typeId, long bizId, long count, long userId) {}

    /** Each count once; for a small item among the {@code joined}, once with each of its users. An item with a rule also has a row of the type 0. */
    @Select(HEADS + " like_count c ${byKey} LEFT JOIN like_record r ${byKey}"
            + " ON r.type_id = c.type_id AND r.biz_id = CASE WHEN " + IS_JOINED + " THEN c.biz_id END"
            + " WHERE c.type_id IN (${types}) AND c.biz_id IN (${items})" + RULED
            + "like_item ${byKey} WHERE type_id = ${typeId} AND biz_id IN (${items}) LIMIT ${limit}")
    @Select(
            databaseId = Dialect.PG,
            value =
                    HEADS + " unnest(ARRAY[${types}]) t CROSS JOIN unnest(ARRAY[${items}]) item"
                            + " CROSS JOIN LATERAL (SELECT * FROM like_count WHERE type_id = t AND biz_id = item OFFSET 0) c"
                            + " LEFT JOIN LATERAL (SELECT user_id FROM like_record WHERE type_id = t AND biz_id = item AND "
                            + IS_JOINED
                            + " OFFSET 0) r ON true" + RULED + "unnest(ARRAY[${items}]) item,"
                            + " LATERAL (SELECT biz_id FROM like_item WHERE type_id = ${typeId} AND biz_id = item OFFSET 0) i LIMIT ${limit}")
    @Options(statementType = StatementType.STATEMENT)
    List<HeadRow> findHeads(int typeId, SqlValues types, SqlValues items, SqlValues joined, int limit);

    @Override
    default void saveCounts(Reaction reaction, Collection<ItemCount> changed) {
        if (!changed.isEmpty()) {
            save(SqlValues.rows(
                    changed, each -> new long[] {reaction.recordsId(), each.bizId(), each.count(), each.version()}));
        }
    }

    /** {@code VALUES(column)} is the form that MySQL and MariaDB both have. */
    @Insert(
            databaseId = Dialect.MY,
            value = INSERT + " ON DUPLICATE KEY UPDATE liked_times = VALUES(liked_times), version = VALUES(version)")
    @Insert(
            INSERT
                    + " ON CONFLICT (type_id, biz_id) DO UPDATE SET liked_times = EXCLUDED.liked_times, version = EXCLUDED.version")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") SqlValues rows);

    @Override
    @Select(COUNTS + """
             ${byCount} WHERE type_id = #{reaction.recordsId} AND liked_times > 0
            ORDER BY liked_times DESC, biz_id DESC LIMIT #{limit}""")
    List<ItemCount> top(Reaction reaction, int limit);

    @Override
    @Select("""
            SELECT biz_id FROM like_count ${byKey}
            WHERE type_id = #{reaction.recordsId} AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}""")
    List<Long> countedItems(Reaction reaction, long after, int limit);

    @Override
    @Select("""
            SELECT biz_id FROM like_count ${byCount}
            WHERE type_id = #{reaction.recordsId} AND liked_times = 0 AND biz_id > #{after} ORDER BY biz_id LIMIT #{limit}""")
    List<Long> unlikedItems(Reaction reaction, long after, int limit);

    @Override
    @Delete("DELETE FROM like_count WHERE type_id = #{reaction.recordsId} AND biz_id = #{item}")
    void deleteCount(Reaction reaction, long item);
}
