package dev.likes.service.store.mongo;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.UserHash;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Outbox;
import dev.likes.service.store.PartitionState;
import dev.likes.service.store.Roster;
import java.util.List;
import java.util.Locale;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The stored format: the collections, their indexes, and how values become documents. A like's time and a message's are
 * BSON dates. A change that an earlier release would misread needs a higher {@link #FORMAT} and a migration.
 */
final class Documents {

    static final int FORMAT = 1;

    static final String STORE = "like_store";
    static final String TYPES = "like_type";
    static final String PARTITIONS = "like_partition";
    static final String RECORDS = "like_record";
    static final String COUNTS = "like_count";
    static final String OUTBOX = "like_outbox";
    static final String INSTANCES = "like_instance";
    static final String NAMES = "like_name";
    static final String REACTIONS = "like_reaction";
    static final String WINDOWS = "like_window";
    static final String TRENDS = "like_trend";
    static final String LEASES = "like_lease";
    static final String DESTINATIONS = "like_destination";

    static final String ITEMS = "like_item";
    static final String USERS = "like_user";
    static final String JOBS = "like_job";
    static final String NOTES = "like_note";

    static final Bson NOTE_KEY = Indexes.ascending("kind", "type", "id");

    /** The likes that a user has received, and erasing or merging that user. */
    static final Bson ITEMS_BY_OWNER = Indexes.ascending("owner", "type", "bizId", "state");

    /** What an instance has not read yet. */
    static final Bson USERS_BY_VERSION = Indexes.ascending("version", "_id");

    static final Bson NAME_KEY = Indexes.ascending("type", "id");

    /** One like for each user and item; a page of Redis is one short range of it. */
    static final Bson RECORD_KEY = Indexes.ascending("type", "bizId", "userHash", "userId");

    /** "My likes", and erasing a user. */
    static final Bson RECORDS_BY_USER = Indexes.ascending("type", "userId", "likedAt", "bizId");

    /** "Who liked this". */
    static final Bson RECORDS_BY_ITEM = Indexes.ascending("type", "bizId", "likedAt", "userId");

    /** The key of an item's count, and that of its rule in {@link #ITEMS}. */
    static final Bson COUNT_KEY = Indexes.ascending("type", "bizId");

    /** The ranking. */
    static final Bson COUNTS_BY_SIZE = Indexes.ascending("type", "count", "bizId");

    static final Bson TREND_KEY = Indexes.ascending("type", "seconds", "bizId");

    /** A window's ranking. */
    static final Bson TRENDS_BY_SIZE = Indexes.ascending("type", "seconds", "likes", "bizId");

    /** One destination's messages, in order. The broker's have no destination. */
    static final Bson MESSAGES_BY_DESTINATION = Indexes.ascending("destination", "order");

    private Documents() {}

    /** Creating an index creates its collection, and does nothing if it exists. */
    static void createIndexes(MongoDatabase database) {
        var unique = new IndexOptions().unique(true);
        database.getCollection(TYPES).createIndex(Indexes.ascending("lowerName"), unique);
        database.getCollection(PARTITIONS).createIndex(Indexes.ascending("type", "index"), unique);
        database.getCollection(RECORDS)
                .createIndexes(List.of(
                        new IndexModel(RECORD_KEY, unique),
                        new IndexModel(RECORDS_BY_USER),
                        new IndexModel(RECORDS_BY_ITEM)));
        database.getCollection(COUNTS)
                .createIndexes(List.of(new IndexModel(COUNT_KEY, unique), new IndexModel(COUNTS_BY_SIZE)));
        database.getCollection(NAMES).createIndex(NAME_KEY, unique);
        database.getCollection(REACTIONS).createIndex(Indexes.ascending("type", "lowerName"), unique);
        database.getCollection(OUTBOX).createIndex(MESSAGES_BY_DESTINATION);
        database.getCollection(WINDOWS).createIndex(Indexes.ascending("type", "seconds"), unique);
        database.getCollection(TRENDS)
                .createIndexes(List.of(new IndexModel(TREND_KEY, unique), new IndexModel(TRENDS_BY_SIZE)));
        database.getCollection(DESTINATIONS).createIndex(Indexes.ascending("name"), unique);
        database.getCollection(ITEMS)
                .createIndexes(List.of(new IndexModel(COUNT_KEY, unique), new IndexModel(ITEMS_BY_OWNER)));
        database.getCollection(USERS).createIndex(USERS_BY_VERSION);
        database.getCollection(NOTES).createIndex(NOTE_KEY, unique);
    }

    static Document of(int type, Like like) {
        return new Document("type", type)
                .append("bizId", like.bizId())
                .append("userHash", UserHash.of(like.userId()))
                .append("userId", like.userId())
                .append("likedAt", new BsonDateTime(like.likedAt()));
    }

    static Like like(Document record) {
        return new Like(
                record.getLong("bizId"),
                record.getLong("userId"),
                record.getDate("likedAt").toInstant().toEpochMilli());
    }

    static ItemCount count(Document count) {
        return new ItemCount(
                count.getLong("bizId"), count.get("count", Number.class).longValue(), count.getLong("version"));
    }

    static Document of(int type, PartitionState state) {
        return new Document("type", type)
                .append("index", state.index())
                .append("count", state.count())
                .append("phase", state.phase().name())
                .append("epoch", state.epoch())
                .append("checkpoint", state.checkpoint().toString())
                .append("recoveries", state.recoveries());
    }

    static PartitionState partition(Document partition) {
        return new PartitionState(
                partition.getInteger("index"),
                partition.getInteger("count"),
                PartitionState.Phase.valueOf(partition.getString("phase")),
                partition.getLong("epoch"),
                Checkpoint.parse(partition.getString("checkpoint")),
                partition.getLong("recoveries"));
    }

    static Document of(Outbox.Message message, long order) {
        return new Document("_id", message.messageId())
                .append("order", order)
                .append("destination", destination(message.destination()))
                .append("routingKey", message.routingKey())
                .append("body", message.body())
                .append("createdAt", new BsonDateTime(message.createdAt()));
    }

    static @Nullable String destination(String name) {
        return name.equals(Outbox.BROKER) ? null : name;
    }

    static Outbox.Waiting waiting(Document message) {
        return new Outbox.Waiting(
                message.getString("_id"),
                requireNonNullElse(message.getString("destination"), Outbox.BROKER),
                message.getString("_id"),
                message.getString("routingKey"),
                message.getString("body"),
                message.getDate("createdAt").toInstant().toEpochMilli());
    }

    static Document of(Roster.Member member) {
        return new Document("_id", member.id())
                .append("redisAddress", member.place().address())
                .append("redisDatabase", member.place().database())
                .append("keyPrefix", member.place().keyPrefix())
                .append("beat", member.beat());
    }

    static Roster.Member member(Document member) {
        return new Roster.Member(
                member.getString("_id"),
                member.getString("redisAddress"),
                member.getInteger("redisDatabase"),
                member.getString("keyPrefix"),
                member.getLong("beat"));
    }

    /** Without its id. */
    static Document of(Catalog.Entry type) {
        return new Document("name", type.name())
                .append("lowerName", type.name().toLowerCase(Locale.ROOT))
                .append("events", type.events().name())
                .append("routingKey", type.routingKey())
                .append("ids", type.ids().name())
                .append("reactions", type.reactions())
                .append("exclusive", type.exclusive());
    }

    static Catalog.Entry type(Document type) {
        return new Catalog.Entry(
                type.getInteger("_id"),
                type.getString("name"),
                BizType.Events.valueOf(type.getString("events")),
                type.getString("routingKey"),
                idKind(type, "ids"),
                type.getList("reactions", String.class, List.of()),
                type.getBoolean("exclusive", false));
    }

    static IdKind idKind(Document document, String field) {
        return IdKind.valueOf(document.get(field, IdKind.NUMBER.name()));
    }
}
