package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.or;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.mongodb.client.AggregateIterable;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import dev.likes.service.batching.Chunks;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Trend;
import dev.likes.service.model.UserHash;
import dev.likes.service.model.Window;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Trends;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The reads of one type that are needed both inside a transaction and outside of one. */
record ItemQueries(MongoDatabase database, @Nullable ClientSession session, int type) implements Trends.Reader {

    /** Planning an {@code $or} takes time for each of its branches. */
    static final int BRANCHES_PER_QUERY = 100;

    Map<Long, ItemCount> counts(Collection<Long> items) {
        return items.isEmpty()
                ? Map.of()
                : run(
                                Documents.COUNTS,
                                Documents.COUNT_KEY,
                                Aggregates.match(and(eq("type", type), in("bizId", items))))
                        .map(Documents::count)
                        .collect(toMap(ItemCount::bizId, count -> count));
    }

    Map<Long, Long> tally(Collection<Long> items) {
        return run(
                        Documents.RECORDS,
                        Documents.RECORD_KEY,
                        Aggregates.match(and(eq("type", type), in("bizId", items))),
                        Aggregates.group("$bizId", Accumulators.sum("records", 1L)))
                .collect(toMap(item -> item.getLong("_id"), item -> item.getLong("records")));
    }

    /** Here the type is the names' scope. */
    Map<Long, NameTable.Name> names(Collection<Long> ids) {
        return run(Documents.NAMES, Documents.NAME_KEY, Aggregates.match(and(eq("type", type), in("id", ids))))
                .collect(toMap(
                        name -> name.getLong("id"),
                        name -> new NameTable.Name(name.getString("name"), name.containsKey("doomed"))));
    }

    @Override
    public Map<Long, Trends.Stored> storedTrends(Window window, Collection<Long> items) {
        return run(
                        Documents.TRENDS,
                        Documents.TREND_KEY,
                        Aggregates.match(and(MongoTrends.of(type, window), in("bizId", items))))
                .map(MongoTrends::stored)
                .collect(toMap(stored -> stored.trend().bizId(), stored -> stored));
    }

    @Override
    public Map<Long, Trend> countedTrends(Window window, Collection<Long> items) {
        long width = window.bucketMillis();
        var bucket = new Document(
                "$toLong",
                new Document("$floor", new Document("$divide", List.of(new Document("$toLong", "$likedAt"), width))));
        Map<Long, Trend> counted = new HashMap<>();
        run(
                        Documents.RECORDS,
                        Documents.RECORDS_BY_ITEM,
                        Aggregates.match(and(
                                eq("type", type),
                                in("bizId", items),
                                gte("likedAt", new BsonDateTime(window.firstBucket() * width)))),
                        Aggregates.group(
                                new Document("bizId", "$bizId").append("bucket", bucket),
                                Accumulators.sum("likes", 1L)))
                .forEach(sum -> {
                    Document key = sum.get("_id", Document.class);
                    counted.computeIfAbsent(key.getLong("bizId"), Trend::none)
                            .buckets()
                            .put(key.getLong("bucket"), sum.getLong("likes"));
                });
        return counted;
    }

    Map<LikeKey, Like> existing(Collection<LikeKey> keys) {
        return Chunks.of(filtersFor(keys), BRANCHES_PER_QUERY).stream()
                .flatMap(branches -> run(Documents.RECORDS, Documents.RECORD_KEY, Aggregates.match(or(branches))))
                .map(Documents::like)
                .collect(toMap(Like::key, like -> like));
    }

    /** One filter for each item, which matches just these like keys' records. */
    List<Bson> filtersFor(Collection<LikeKey> keys) {
        return keys.stream()
                .collect(groupingBy(LikeKey::bizId, Collectors.mapping(LikeKey::userId, Collectors.toList())))
                .entrySet()
                .stream()
                .map(item -> and(
                        eq("type", type),
                        eq("bizId", item.getKey()),
                        in(
                                "userHash",
                                item.getValue().stream().map(UserHash::of).toList()),
                        in("userId", item.getValue())))
                .toList();
    }

    private Stream<Document> run(String name, Bson index, Bson... stages) {
        MongoCollection<Document> collection = database.getCollection(name);
        AggregateIterable<Document> results = session == null
                ? collection.aggregate(List.of(stages))
                : collection.aggregate(session, List.of(stages));
        return results.hint(index).batchSize(10_000).into(new ArrayList<>()).stream();
    }
}
