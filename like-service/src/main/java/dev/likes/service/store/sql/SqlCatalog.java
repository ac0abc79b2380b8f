package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.likes.service.model.BizType;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.StoreId;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** {@code like_type} and {@code like_reaction}, and what {@code like_store} says of the whole store. */
@Mapper
interface SqlCatalog extends SqlPartitions, BaseMapper<SqlCatalog.Row> {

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

    @Override
    default List<Entry> types() {
        return selectByMap(Map.of()).stream()
                .sorted(Comparator.comparingInt(Row::id))
                .map(Row::entry)
                .toList();
    }

    @Override
    default void update(Entry type) {
        updateById(Row.of(type));
    }

    @Override
    default int register(Entry type, int partitions) {
        Integer known = idOf(type.name());
        if (known != null) {
            return known;
        }
        add(Row.of(type));
        int id = requireNonNull(idOf(type.name()));
        PartitionState.initial(partitions).forEach(state -> addPartition(id, state));
        return id;
    }

    @Select("SELECT id FROM like_type WHERE LOWER(name ${bytewise}) = LOWER(#{name} ${bytewise})")
    @Nullable
    Integer idOf(String name);

    @Insert("""
            INSERT INTO like_type (name, events, routing_key, ids, reactions, is_exclusive)
            VALUES (#{name}, #{events}, #{routingKey}, #{ids}, #{reactions}, #{isExclusive})""")
    void add(Row type);

    @Override
    default int reactionId(int typeId, String name) {
        if (findReaction(typeId, name) == null) {
            addReaction(typeId, name);
        }
        return -requireNonNull(findReaction(typeId, name));
    }

    @Select(
            "SELECT id FROM like_reaction WHERE type_id = #{typeId} AND LOWER(name ${bytewise}) = LOWER(#{name} ${bytewise})")
    @Nullable
    Integer findReaction(int typeId, String name);

    @Override
    @Select("SELECT name, -id FROM like_reaction WHERE type_id = #{typeId}")
    List<Reactions.Named> reactionsEver(int typeId);

    @Insert(
            databaseId = Dialect.MY,
            value = "INSERT IGNORE INTO like_reaction (type_id, name) VALUES (#{typeId}, #{name})")
    @Insert("INSERT INTO like_reaction (type_id, name) VALUES (#{typeId}, #{name}) ON CONFLICT DO NOTHING")
    void addReaction(int typeId, String name);

    @Override
    @Select("SELECT store_id FROM like_store")
    StoreId storeId();

    @Override
    @Update("UPDATE like_store SET store_id = store_id")
    void lock();

    @Override
    @Select("SELECT ${now}")
    long now();

    @Override
    default String idKey(String candidate) {
        if (storedIdKey() == null) {
            offerIdKey(candidate);
        }
        return requireNonNull(storedIdKey());
    }

    @Select("SELECT id_key FROM like_store")
    @Nullable
    String storedIdKey();

    @Update("UPDATE like_store SET id_key = #{key} WHERE id_key IS NULL")
    void offerIdKey(String key);

    @Override
    @Select("SELECT user_ids FROM like_store")
    IdKind userIds();

    @Override
    @Update("UPDATE like_store SET user_ids = #{kind}")
    void setUserIds(IdKind kind);
}
