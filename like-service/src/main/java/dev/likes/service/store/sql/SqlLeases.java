package dev.likes.service.store.sql;

import dev.likes.service.store.Leases;
import java.time.Duration;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** {@code like_lease}. */
@Mapper
interface SqlLeases extends Leases {

    String ROW = " INTO like_lease (name, owner, ends_at) VALUES (#{name}, #{owner}, ${now} + #{millis})";

    @Override
    default boolean take(String name, String owner, Duration time) {
        return renew(name, owner, time.toMillis()) || add(name, owner, time.toMillis());
    }

    @Update("""
            UPDATE like_lease SET owner = #{owner}, ends_at = ${now} + #{millis}
            WHERE name = #{name} AND (owner = #{owner} OR ends_at <= ${now})""")
    boolean renew(String name, String owner, long millis);

    @Insert(databaseId = Dialect.MY, value = "INSERT IGNORE" + ROW)
    @Insert("INSERT" + ROW + " ON CONFLICT DO NOTHING")
    boolean add(String name, String owner, long millis);

    @Override
    @Delete("DELETE FROM like_lease WHERE name = #{name}")
    void forget(String name);
}
