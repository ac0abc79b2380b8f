package dev.likes.service.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Trend;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.Notes;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A list of values, or of rows, as SQL text. It holds only numbers, enums' names and bytes in hex, so mappers can splice it in
 * safely. Binding thousands of parameters costs more CPU than the database needs for the rows, and so does the driver's
 * search for them; hence the plain statements.
 */
final class SqlValues {

    /** With more keys, the optimizer can run out of {@code range_optimizer_max_mem_size} and scan instead. */
    private static final int KEYS_PER_STATEMENT = 500;

    private final String sql;

    private <T> SqlValues(Stream<T> values, String separator, Function<T, String> text) {
        this.sql = values.map(text).collect(joining(separator));
    }

    /** Each key once, in as many lists as it takes statements. */
    static <K> List<List<K>> chunks(Collection<K> keys) {
        return Chunks.of(keys.stream().distinct().toList(), KEYS_PER_STATEMENT);
    }

    static <K, R> Stream<R> inChunks(Collection<K> keys, Function<List<K>, List<R>> query) {
        return chunks(keys).stream().flatMap(chunk -> query.apply(chunk).stream());
    }

    /** {@code 1,2,3} */
    static SqlValues list(Collection<? extends Number> values) {
        return new SqlValues(values.stream(), ",", Object::toString);
    }

    /** {@code (1, 2),(3, 4)}, sorted: in key order, rows touch fewer pages and do not deadlock. */
    static <T> SqlValues rows(Collection<T> values, Function<T, long[]> columns) {
        return new SqlValues(
                values.stream().map(columns).sorted(Arrays::compare),
                ",",
                row -> Arrays.toString(row).replace('[', '(').replace(']', ')'));
    }

    /** A condition that holds for the records in any of these pages. */
    static SqlValues ranges(Collection<Page> pages) {
        return new SqlValues(
                pages.stream(),
                " OR ",
                page -> "(biz_id = " + page.bizId() + " AND user_hash BETWEEN " + page.firstHash() + " AND "
                        + page.lastHash() + ")");
    }

    /** The same as rows of {@code (biz_id, first hash, last hash)}. */
    static SqlValues pages(Collection<Page> pages) {
        return rows(pages, page -> new long[] {page.bizId(), page.firstHash(), page.lastHash()});
    }

    /** Rows of {@code (type_id, biz_id, user_hash, user_id)}. */
    static SqlValues keys(int typeId, Collection<LikeKey> keys) {
        return rows(keys, key -> new long[] {typeId, key.bizId(), key.userHash(), key.userId()});
    }

    /** Rows of {@code (type_id, id, name)}, with each name's bytes as hex digits. */
    static SqlValues names(Dialect dialect, int scope, List<Map.Entry<Long, String>> names) {
        return new SqlValues(
                names.stream(),
                ",",
                name -> "(" + scope + "," + name.getKey() + ","
                        + dialect.bytes(name.getValue().getBytes(UTF_8)) + ")");
    }

    /** Rows of {@code (type_id, biz_id, state, owner_id, into_id, into_name)}. */
    static SqlValues items(Dialect dialect, List<ItemTable.Row> items) {
        return new SqlValues(
                items.stream(),
                ",",
                item -> "(" + item.typeId() + "," + item.bizId() + ",'" + item.state() + "'," + item.owner() + ","
                        + item.intoId() + "," + dialect.bytes(item.intoName()) + ")");
    }

    /** Rows of {@code (kind, type_id, id, noted_at)}, in key order. */
    static SqlValues notes(Notes.Kind kind, int typeId, List<Long> ids, long time) {
        return new SqlValues(
                ids.stream().sorted(), ",", id -> "('" + kind + "'," + typeId + "," + id + "," + time + ")");
    }

    /** Rows of {@code (type_id, seconds, biz_id, likes, oldest, buckets)}, in key order. */
    static SqlValues trends(int typeId, int seconds, Collection<Trend> trends) {
        return new SqlValues(
                trends.stream().sorted(Comparator.comparingLong(Trend::bizId)),
                ",",
                trend -> "(" + typeId + "," + seconds + "," + trend.bizId() + "," + trend.likes() + ","
                        + trend.buckets().firstKey() + ",'" + trend.text() + "')");
    }

    @Override
    public String toString() {
        return sql;
    }
}
