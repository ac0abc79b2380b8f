package dev.likes.service.store.sql;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** {@code like_lease}, and on MySQL the broker's lease in {@code like_store}. */
@Mapper
interface LeaseMapper {

    String ROW = " INTO like_lease (name, owner, ends_at) VALUES (#{name}, #{owner}, ${now} + #{millis})";

    @Update("""
            UPDATE like_lease SET owner = #{owner}, ends_at = ${now} + #{millis}
            WHERE name = #{name} AND (owner = #{owner} OR ends_at <= ${now})""")
    boolean renew(String name, String owner, long millis);

    @Insert(databaseId = Dialect.MY, value = "INSERT IGNORE" + ROW)
    @Insert(databaseId = Dialect.PG, value = "INSERT" + ROW + " ON CONFLICT DO NOTHING")
    boolean add(String name, String owner, long millis);

    @Update("""
            UPDATE like_store SET relay_owner = #{owner}, relay_until = UTC_TIMESTAMP(3) + INTERVAL #{seconds} SECOND
            WHERE id = 1 AND (relay_owner IS NULL OR relay_owner = #{owner} OR relay_until <= UTC_TIMESTAMP(3))""")
    boolean takeInStoreRow(String owner, long seconds);
}
