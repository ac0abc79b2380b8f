package dev.likes.service.store.sql;

import dev.likes.service.store.Outbox;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** {@code like_outbox}. */
@Mapper
interface OutboxMapper {

    String OF_DESTINATION = " FROM like_outbox ${byDestination} WHERE destination = #{destination}";

    record Row(long id, String messageId, String routingKey, String body, long createdAt) {}

    @Insert("""
            INSERT INTO like_outbox (destination, message_id, routing_key, body, created_at)
            VALUES (#{destination}, #{messageId}, #{routingKey}, #{body}, #{createdAt})""")
    void insert(Outbox.Message message);

    @Select("SELECT id, message_id, routing_key, body, created_at" + OF_DESTINATION + " ORDER BY id LIMIT #{limit}")
    List<Row> oldest(String destination, int limit);

    /** By its key alone: a scan would wait for the rows of a flush that has not committed. */
    @Delete(databaseId = Dialect.MY, value = "DELETE o FROM like_outbox o ${byKey} WHERE id IN (${ids})")
    @Delete(databaseId = Dialect.PG, value = "DELETE" + OF_DESTINATION + " AND id IN (${ids})")
    void delete(String destination, Numbers ids);

    @Select("SELECT (SELECT COUNT(*)" + OF_DESTINATION + ") AS messages, COALESCE((SELECT created_at" + OF_DESTINATION
            + " ORDER BY id LIMIT 1), 0) AS oldest")
    Outbox.Depth depth(String destination);
}
