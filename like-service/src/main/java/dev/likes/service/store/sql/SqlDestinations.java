package dev.likes.service.store.sql;

import dev.likes.service.store.Destinations;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** {@code like_destination}. */
@Mapper
interface SqlDestinations extends Destinations {

    String INSERT = "INSERT INTO like_destination (name, types, wanted_at) VALUES (#{name}, #{types}, #{time})";
    String CHANGES = " types = #{types}, wanted_at = #{time}";

    record Row(
            String name,
            String types,
            long wantedAt,
            @Nullable String lastError) {}

    @Override
    default List<Entry> destinations() {
        return all().stream()
                .map(row -> new Entry(
                        row.name(),
                        List.of(StringUtils.commaDelimitedListToStringArray(row.types())),
                        row.wantedAt(),
                        row.lastError()))
                .toList();
    }

    @Override
    default void want(String name, List<String> types, long now) {
        save(name, String.join(",", types), now);
    }

    @Select("SELECT name, types, wanted_at, last_error FROM like_destination ORDER BY name")
    List<Row> all();

    @Insert(databaseId = Dialect.MY, value = INSERT + " ON DUPLICATE KEY UPDATE" + CHANGES)
    @Insert(INSERT + " ON CONFLICT (name) DO UPDATE SET" + CHANGES)
    void save(String name, String types, long time);

    @Override
    @Update("""
            UPDATE like_destination SET last_error = #{error,jdbcType=VARCHAR}
            WHERE name = #{name} AND COALESCE(last_error, '') <> COALESCE(#{error,jdbcType=VARCHAR}, '')""")
    void noteError(String name, @Nullable String error);

    @Override
    @Delete("DELETE FROM like_destination WHERE name = #{name}")
    void forget(String name);
}
