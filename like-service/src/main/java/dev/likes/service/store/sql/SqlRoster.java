package dev.likes.service.store.sql;

import dev.likes.service.store.Roster;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** {@code like_instance}. */
@Mapper
interface SqlRoster extends Roster {
    String INSERT = """
            INSERT INTO like_instance (id, redis_address, redis_database, key_prefix, beat)
            VALUES (#{id}, #{place.address}, #{place.database}, #{place.keyPrefix}, #{beat})""";

    @Override
    @Select("SELECT id, redis_address, redis_database, key_prefix, beat FROM like_instance")
    List<Member> members();

    @Override
    @Insert(databaseId = Dialect.MY, value = INSERT + " ON DUPLICATE KEY UPDATE beat = #{beat}")
    @Insert(INSERT + " ON CONFLICT (id) DO UPDATE SET beat = #{beat}")
    void put(Member member);

    @Override
    @Update("UPDATE like_instance SET beat = #{beat} WHERE id = #{id}")
    boolean beat(String id, long beat);

    @Override
    @Delete("DELETE FROM like_instance WHERE id = #{id}")
    void remove(String id);
}
