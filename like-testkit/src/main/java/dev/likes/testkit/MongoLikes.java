package dev.likes.testkit;

import static com.mongodb.client.model.Filters.eq;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.mongodb.ReadConcern;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.LongStream;
import org.bson.BsonDateTime;
import org.bson.Document;

/** A like service's MongoDB database. */
final class MongoLikes implements Database {

    private final MongoServer server;
    private final MongoDatabase database;
    private final String uri;

    MongoLikes(MongoServer server, MongoDatabase database, String uri) {
        this.server = server;
        this.database = database;
        this.uri = uri;
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("likes.store", "mongodb", "spring.mongodb.uri", uri);
    }

    @Override
    public Map<Long, Set<Long>> records(String type) {
        Map<Long, Set<Long>> users = new HashMap<>();
        database.getCollection("like_record")
                .find(eq("type", idOf(type)))
                .forEach(record -> users.computeIfAbsent(record.getLong("bizId"), item -> new HashSet<>())
                        .add(record.getLong("userId")));
        return users;
    }

    @Override
    public boolean has(String type, long bizId, long userId) {
        return database.getCollection("like_record")
                        .countDocuments(item(type, bizId).append("userId", userId))
                > 0;
    }

    @Override
    public Map<Long, String> itemNames(String type) {
        return names(idOf(type));
    }

    @Override
    public Map<Long, String> userNames() {
        return names(0);
    }

    @Override
    public long holdersOfBoth(String reaction, String other) {
        return database.getCollection("like_record")
                .withReadConcern(ReadConcern.SNAPSHOT)
                .aggregate(List.of(
                        Aggregates.match(Filters.in("type", idOf(reaction), idOf(other))),
                        Aggregates.group(
                                new Document("item", "$bizId").append("user", "$userId"), Accumulators.sum("held", 1)),
                        Aggregates.match(Filters.gt("held", 1))))
                .into(new ArrayList<>())
                .size();
    }

    @Override
    public Map<Long, Long> counts(String type) {
        Map<Long, Long> counts = new HashMap<>();
        database.getCollection("like_count")
                .find(eq("type", idOf(type)))
                .forEach(count -> counts.put(count.getLong("bizId"), count.getLong("count")));
        return counts;
    }

    @Override
    public void insertRecords(String type, long bizId, LongStream userIds) {
        Document item = item(type, bizId);
        PrimitiveIterator.OfLong users = userIds.iterator();
        while (users.hasNext()) {
            List<Document> records = new ArrayList<>();
            while (records.size() < 20_000 && users.hasNext()) {
                long user = users.nextLong();
                records.add(new Document(item)
                        .append("userHash", Database.userHash(user))
                        .append("userId", user)
                        .append("likedAt", new BsonDateTime(1_700_000_000_000L)));
            }
            database.getCollection("like_record").insertMany(records);
        }
    }

    @Override
    public void deleteRecord(String type, long bizId, long userId) {
        database.getCollection("like_record").deleteOne(item(type, bizId).append("userId", userId));
    }

    @Override
    public void setCount(String type, long bizId, long count) {
        database.getCollection("like_count")
                .updateOne(
                        item(type, bizId),
                        Updates.combine(Updates.set("count", count), Updates.setOnInsert("version", 1L)),
                        new UpdateOptions().upsert(true));
    }

    @Override
    public void setInTrends(String type, long bizId, String field, long value) {
        database.getCollection("like_trend").updateMany(item(type, bizId), Updates.set(field, value));
    }

    /** Index keys and documents, added together. */
    @Override
    public long rowsRead() {
        Document examined = server.admin(new Document("serverStatus", 1))
                .getEmbedded(List.of("metrics", "queryExecutor"), Document.class);
        return examined.getLong("scanned") + examined.getLong("scannedObjects");
    }

    @Override
    public Runnable backUp() {
        Map<String, List<Document>> copy = BACKED_UP.stream()
                .collect(toMap(
                        name -> name,
                        name -> database.getCollection(name).find().into(new ArrayList<>())));
        return () -> copy.forEach((name, documents) -> {
            database.getCollection(name).deleteMany(new Document());
            documents.forEach(database.getCollection(name)::insertOne);
        });
    }

    private Map<Long, String> names(int typeId) {
        Map<Long, String> names = new HashMap<>();
        database.getCollection("like_name")
                .find(eq("type", typeId))
                .forEach(name -> names.put(name.getLong("id"), name.getString("name")));
        return names;
    }

    private Document item(String type, long bizId) {
        return new Document("type", idOf(type)).append("bizId", bizId);
    }

    private int idOf(String type) {
        String[] names = type.split(":", 2);
        if (names.length == 2) {
            return -requireNonNull(database.getCollection("like_reaction")
                            .find(new Document("type", idOf(names[0])).append("lowerName", names[1]))
                            .first())
                    .getInteger("_id");
        }
        return requireNonNull(database.getCollection("like_type")
                        .find(eq("name", type))
                        .first())
                .getInteger("_id");
    }
}
