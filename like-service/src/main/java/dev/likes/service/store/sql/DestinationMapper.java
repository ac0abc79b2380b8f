package dev.likes.service.store.sql;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** {@code like_destination}. */
@Mapper
interface DestinationMapper {

    String INSERT = "INSERT INTO like_destination (name, types, wanted_at) VALUES (#{name}, #{types}, #{time})";
    String CHANGES = " types = #{types}, wanted_at = #{time}";

    record Row(
            String name,
            String types,
            long wantedAt,
            @Nullable String lastError) {}

    @Select("SELECT name, types, wanted_at, last_error FROM like_destination ORDER BY name")
    List<Row> all();

    @Insert(databaseId = Dialect.MY, value = INSERT + " ON DUPLICATE KEY UPDATE" + CHANGES)
    @Insert(databaseId = Dialect.PG, value = INSERT + " ON CONFLICT (name) DO UPDATE SET" + CHANGES)
    void want(String name, String types, long time);

    /** An empty error is none. */
    @Update(
            "UPDATE like_destination SET last_error = NULLIF(#{error}, '') WHERE name = #{name} AND COALESCE(last_error, '') <> #{error}")
    void noteError(String name, String error);

    @Delete("DELETE FROM like_destination WHERE name = #{name}")
    void delete(String name);
}
