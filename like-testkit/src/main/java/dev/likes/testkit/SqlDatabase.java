package dev.likes.testkit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** An SQL database. The SQL that it runs is put together from the tests' own constants. */
public abstract class SqlDatabase implements Database {

    private final String url;
    private final String user;

    SqlDatabase(String url, String user) {
        this.url = url;
        this.user = user;
    }

    /** An expression for the text in a column of UTF-8 bytes. */
    abstract String textOf(String column);

    /** The words between an insert's values and the assignments for a row that has this key already. */
    abstract String onConflict(String key);

    /** A query for the names of the tables. */
    abstract String tables();

    /** The words that let an insert give the values of a generated column. */
    abstract String insertsOwnIds();

    public String url() {
        return url;
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("spring.datasource.url", url, "spring.datasource.username", user);
    }

    public void execute(String... statements) {
        Waiting.unchecked(() -> {
            try (var connection = DriverManager.getConnection(url, user, "");
                    var statement = connection.createStatement()) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
                return statements.length;
            }
        });
    }

    /** Every row, with its columns as text. */
    public List<List<String>> query(String sql) {
        return Waiting.unchecked(() -> {
            try (var connection = DriverManager.getConnection(url, user, "");
                    var statement = connection.createStatement();
                    var result = statement.executeQuery(sql)) {
                List<List<String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row);
                }
                return rows;
            }
        });
    }

    /** A query of two numbers, as a map from the first to the second. */
    public Map<Long, Long> numbers(String sql) {
        return query(sql).stream().collect(toMap(row -> Long.valueOf(row.get(0)), row -> Long.valueOf(row.get(1))));
    }

    @Override
    public Map<Long, Set<Long>> records(String type) {
        return query("SELECT biz_id, user_id FROM like_record WHERE type_id = " + idOf(type)).stream()
                .collect(groupingBy(
                        row -> Long.valueOf(row.get(0)), Collectors.mapping(row -> Long.valueOf(row.get(1)), toSet())));
    }

    @Override
    public boolean has(String type, long bizId, long userId) {
        return !query("SELECT 1" + fromRecord(type, bizId, userId)).isEmpty();
    }

    @Override
    public Map<Long, String> itemNames(String type) {
        return names(idOf(type));
    }

    @Override
    public Map<Long, String> userNames() {
        return names("0");
    }

    @Override
    public long holdersOfBoth(String reaction, String other) {
        return Long.parseLong(query(
                        "SELECT COUNT(*) FROM like_record a JOIN like_record b USING (biz_id, user_hash, user_id) WHERE a.type_id = "
                                + idOf(reaction) + " AND b.type_id = " + idOf(other))
                .get(0)
                .get(0));
    }

    @Override
    public Map<Long, Long> counts(String type) {
        return numbers("SELECT biz_id, liked_times FROM like_count WHERE type_id = " + idOf(type));
    }

    @Override
    public void insertRecords(String type, long bizId, LongStream userIds) {
        String start = "(" + idOf(type) + "," + bizId + ",";
        PrimitiveIterator.OfLong users = userIds.iterator();
        while (users.hasNext()) {
            var rows = new StringJoiner(",", "INSERT INTO like_record VALUES ", "");
            for (int i = 0; i < 50_000 && users.hasNext(); i++) {
                long user = users.nextLong();
                rows.add(start + Database.userHash(user) + "," + user + ",1700000000000)");
            }
            execute(rows.toString());
        }
    }

    @Override
    public void deleteRecord(String type, long bizId, long userId) {
        execute("DELETE" + fromRecord(type, bizId, userId));
    }

    @Override
    public void setCount(String type, long bizId, long count) {
        execute("INSERT INTO like_count VALUES (" + idOf(type) + "," + bizId + "," + count + ",1) "
                + onConflict("type_id, biz_id") + " liked_times = " + count);
    }

    @Override
    public void setInTrends(String type, long bizId, String field, long value) {
        execute("UPDATE like_trend SET " + field + " = " + value + " WHERE type_id = " + idOf(type) + " AND biz_id = "
                + bizId);
    }

    @Override
    public Runnable backUp() {
        String suffix = "_" + System.nanoTime();
        List<String> tables = query(tables()).stream()
                .map(row -> row.get(0))
                .filter(BACKED_UP::contains)
                .toList();
        tables.forEach(table -> execute("CREATE TABLE " + table + suffix + " AS SELECT * FROM " + table));
        Stream<String> restore = tables.stream()
                .flatMap(table -> Stream.of(
                        "DELETE FROM " + table,
                        "INSERT INTO " + table + insertsOwnIds() + " SELECT * FROM " + table + suffix));
        String[] transaction = Stream.of(Stream.of("BEGIN"), restore, Stream.of("COMMIT"))
                .flatMap(part -> part)
                .toArray(String[]::new);
        return () -> execute(transaction);
    }

    private Map<Long, String> names(String typeId) {
        return query("SELECT id, " + textOf("name") + " FROM like_name WHERE type_id = " + typeId).stream()
                .collect(toMap(row -> Long.valueOf(row.get(0)), row -> row.get(1)));
    }

    private String fromRecord(String type, long bizId, long userId) {
        return " FROM like_record WHERE type_id = " + idOf(type) + " AND biz_id = " + bizId + " AND user_id = "
                + userId;
    }

    private String idOf(String type) {
        String[] names = type.split(":", 2);
        if (names.length == 2) {
            return query("SELECT -id FROM like_reaction WHERE type_id = " + idOf(names[0]) + " AND name = '" + names[1]
                            + "'")
                    .get(0)
                    .get(0);
        }
        return query("SELECT id FROM like_type WHERE name = '" + type + "'")
                .get(0)
                .get(0);
    }
}
