package dev.likes.service.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Trend;
import dev.likes.service.model.UserHash;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A list of numbers, or of rows of numbers, as SQL text. Mappers splice in only these and {@code int}s, which can hold
 * nothing but digits. Binding thousands of parameters costs more CPU than the database needs for the rows, and so does the
 * driver's search for them; hence the plain statements.
 */
final class SqlValues {

    private final StringBuilder sql = new StringBuilder();

    private SqlValues() {}

    /** {@code 1,2,3} */
    static SqlValues list(Collection<Long> values) {
        var numbers = new SqlValues();
        values.forEach(value -> numbers.separate(",").append(value.longValue()));
        return numbers;
    }

    /** {@code (1,2),(3,4)}, sorted: in key order, rows touch fewer pages and do not deadlock. */
    static <T> SqlValues rows(Collection<T> values, Function<T, long[]> columns) {
        var numbers = new SqlValues();
        values.stream().map(columns).sorted(Arrays::compare).forEachOrdered(row -> {
            StringBuilder sql = numbers.separate(",").append('(').append(row[0]);
            for (int i = 1; i < row.length; i++) {
                sql.append(',').append(row[i]);
            }
            sql.append(')');
        });
        return numbers;
    }

    /** A condition that holds for the records in any of these pages. */
    static SqlValues ranges(Collection<Page> pages) {
        var numbers = new SqlValues();
        pages.forEach(page -> numbers.separate(" OR ")
                .append("(biz_id = ")
                .append(page.bizId())
                .append(" AND user_hash BETWEEN ")
                .append(page.firstHash())
                .append(" AND ")
                .append(page.lastHash())
                .append(')'));
        return numbers;
    }

    /** Rows of {@code (type_id, biz_id, user_hash, user_id)}. */
    static SqlValues keys(int typeId, Collection<LikeKey> keys) {
        return rows(keys, key -> new long[] {typeId, key.bizId(), UserHash.of(key.userId()), key.userId()});
    }

    /** Rows of {@code (type_id, id, name)}, with each name's bytes as hex digits. */
    static SqlValues names(Dialect dialect, int scope, List<Map.Entry<Long, String>> names) {
        var numbers = new SqlValues();
        names.forEach(name -> numbers.separate(",")
                .append('(')
                .append(scope)
                .append(',')
                .append(name.getKey())
                .append(',')
                .append(dialect.bytes(HexFormat.of().formatHex(name.getValue().getBytes(UTF_8))))
                .append(')'));
        return numbers;
    }

    /** Rows of {@code (type_id, seconds, biz_id, likes, oldest, buckets)}, in key order. */
    static SqlValues trends(int typeId, int seconds, Collection<Trend> trends) {
        var numbers = new SqlValues();
        trends.stream()
                .sorted(Comparator.comparingLong(Trend::bizId))
                .forEachOrdered(trend -> numbers.separate(",")
                        .append('(')
                        .append(typeId)
                        .append(',')
                        .append(seconds)
                        .append(',')
                        .append(trend.bizId())
                        .append(',')
                        .append(trend.likes())
                        .append(',')
                        .append(trend.buckets().firstKey())
                        .append(",'")
                        .append(trend.text())
                        .append("')"));
        return numbers;
    }

    private StringBuilder separate(String separator) {
        return sql.isEmpty() ? sql : sql.append(separator);
    }

    @Override
    public String toString() {
        return sql.toString();
    }
}
