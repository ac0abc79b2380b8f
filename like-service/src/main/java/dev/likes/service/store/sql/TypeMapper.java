package dev.likes.service.store.sql;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.likes.service.model.BizType;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Reactions;
import dev.likes.service.store.Catalog;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** {@code like_type} and {@code like_reaction}, and what {@code like_store} says of the whole store. */
@Mapper
interface TypeMapper extends BaseMapper<TypeMapper.Row> {

    @TableName("like_type")
    record Row(
            @TableId(type = IdType.INPUT) Integer id,
            String name,
            BizType.Events events,
            String routingKey,
            IdKind ids,
            String reactions,
            Boolean isExclusive) {
        static Row of(Catalog.Entry type) {
            return new Row(
                    type.id(),
                    type.name(),
                    type.events(),
                    type.routingKey(),
                    type.ids(),
                    String.join(",", type.reactions()),
                    type.exclusive());
        }

        Catalog.Entry entry() {
            return new Catalog.Entry(
                    id,
                    name,
                    events,
                    routingKey,
                    ids,
                    List.of(StringUtils.commaDelimitedListToStringArray(reactions)),
                    isExclusive);
        }
    }

    @Select("SELECT store_id FROM like_store")
    String storeId();

    @Select("SELECT ${now}")
    long nowMillis();

    @Select("SELECT id FROM like_type WHERE LOWER(name ${bytewise}) = LOWER(#{name} ${bytewise})")
    @Nullable
    Integer idOf(String name);

    @Insert("""
            INSERT INTO like_type (name, events, routing_key, ids, reactions, is_exclusive)
            VALUES (#{name}, #{events}, #{routingKey}, #{ids}, #{reactions}, #{isExclusive})""")
    void add(Row type);

    @Select(
            "SELECT id FROM like_reaction WHERE type_id = #{typeId} AND LOWER(name ${bytewise}) = LOWER(#{name} ${bytewise})")
    @Nullable
    Integer reactionId(int typeId, String name);

    @Select("SELECT name, -id FROM like_reaction WHERE type_id = #{typeId}")
    List<Reactions.Named> reactions(int typeId);

    @Insert(
            databaseId = Dialect.MY,
            value = "INSERT IGNORE INTO like_reaction (type_id, name) VALUES (#{typeId}, #{name})")
    @Insert(
            databaseId = Dialect.PG,
            value = "INSERT INTO like_reaction (type_id, name) VALUES (#{typeId}, #{name}) ON CONFLICT DO NOTHING")
    void addReaction(int typeId, String name);

    @Select("SELECT id_key FROM like_store")
    @Nullable
    String idKey();

    @Update("UPDATE like_store SET id_key = #{key} WHERE id_key IS NULL")
    void offerIdKey(String key);

    @Select("SELECT user_ids FROM like_store")
    IdKind userIds();

    @Update("UPDATE like_store SET user_ids = #{kind}")
    void setUserIds(IdKind kind);
}
