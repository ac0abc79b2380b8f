package dev.likes.service.store.sql;

import dev.likes.service.store.Outbox;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.Message;

/** {@code like_outbox}. */
@Mapper
interface SqlOutbox extends Outbox {

    String OF_DESTINATION = " FROM like_outbox ${byDestination} WHERE destination = #{destination}";
    String SELECT = "SELECT id, destination, message_id, routing_key, body, created_at" + OF_DESTINATION;

    record Key(String destination, long id) {}

    @Insert("""
            INSERT INTO like_outbox (destination, message_id, routing_key, body, created_at)
            VALUES (#{destination}, #{messageId}, #{routingKey}, #{body}, #{createdAt})""")
    void insert(Message message);

    @Override
    @Select("<script>" + SELECT + """
        <foreach collection="exceptKeys" item="key"> AND routing_key != #{key}</foreach>
        ORDER BY id LIMIT #{limit}</script>""")
    List<Waiting> oldest(String destination, Set<String> exceptKeys, int limit);

    @Override
    @Select(SELECT + " AND routing_key = #{routingKey} ORDER BY id DESC LIMIT #{limit} OFFSET #{kept}")
    List<Waiting> surplus(String destination, String routingKey, int kept, int limit);

    @Override
    default void edit(String text, UnaryOperator<String> edit) {
        for (Key key : having(text)) {
            String body = body(key);
            while (body != null && !replace(key, body, edit.apply(body))) {
                body = body(key);
            }
        }
    }

    @Select("SELECT destination, id FROM like_outbox WHERE POSITION(#{text} IN body) > 0")
    @Select(databaseId = Dialect.LITE, value = "SELECT destination, id FROM like_outbox WHERE instr(body, #{text}) > 0")
    List<Key> having(String text);

    @Select("SELECT body FROM like_outbox WHERE destination = #{destination} AND id = #{id}")
    @Nullable
    String body(Key key);

    @Update(
            "UPDATE like_outbox SET body = #{next} WHERE destination = #{key.destination} AND id = #{key.id} AND body = #{old}")
    boolean replace(Key key, String old, String next);

    @Override
    default void remove(List<Waiting> confirmed) {
        List<Long> ids = confirmed.stream().map(Waiting::key).map(Long::valueOf).toList();
        delete(confirmed.get(0).message().destination(), SqlValues.list(ids));
    }

    /** By its key alone: a scan would wait for the rows of a flush that has not committed. */
    @Delete(databaseId = Dialect.MY, value = "DELETE o FROM like_outbox o ${byKey} WHERE id IN (${ids})")
    @Delete("DELETE" + OF_DESTINATION + " AND id IN (${ids})")
    void delete(String destination, SqlValues ids);

    @Override
    @Select("SELECT (SELECT COUNT(*)" + OF_DESTINATION + ") AS messages, COALESCE((SELECT created_at" + OF_DESTINATION
            + " ORDER BY id LIMIT 1), 0) AS oldest")
    Depth depth(String destination);
}
