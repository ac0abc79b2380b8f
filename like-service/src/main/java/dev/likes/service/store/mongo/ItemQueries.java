package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.or;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.UserHash;
import dev.likes.service.model.Window;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.NameReader;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.RecordReader;
import dev.likes.service.store.Trends;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The reads that are needed both inside a transaction and outside of one, where there is no session. */
class ItemQueries implements RecordReader, NameReader, Trends.Reader {

    /** Planning an {@code $or} takes time for each of its branches. */
    static final int BRANCHES_PER_QUERY = 100;

    /** Runs work on the database. */
    interface Access {
        List<Document> run(Function<MongoDatabase, List<Document>> work);
    }

    private final Access access;
    private final @Nullable ClientSession session;

    ItemQueries(Access access, @Nullable ClientSession session) {
        this.access = access;
        this.session = session;
    }

    @Override
    public Map<Long, ItemCount> counts(Reaction reaction, Collection<Long> items) {
        return items.isEmpty()
                ? Map.of()
                : run(
                                Documents.COUNTS,
                                Documents.COUNT_KEY,
                                Aggregates.match(and(eq("type", reaction.recordsId()), in("bizId", items))))
                        .map(Documents::count)
                        .collect(toMap(ItemCount::bizId, count -> count));
    }

    @Override
    public Map<Long, Long> tally(Reaction reaction, Collection<Long> items) {
        return run(
                        Documents.RECORDS,
                        Documents.RECORD_KEY,
                        Aggregates.match(and(eq("type", reaction.recordsId()), in("bizId", items))),
                        Aggregates.group("$bizId", Accumulators.sum("records", 1L)))
                .collect(toMap(item -> item.getLong("_id"), item -> item.getLong("records")));
    }

    @Override
    public Map<Long, NameTable.Name> names(int scope, Collection<Long> ids) {
        return run(Documents.NAMES, Documents.NAME_KEY, Aggregates.match(and(eq("type", scope), in("id", ids))))
                .collect(toMap(
                        name -> name.getLong("id"),
                        name -> new NameTable.Name(name.getString("name"), name.containsKey("doomed"))));
    }

    @Override
    public Map<Long, Trends.Stored> storedTrends(Reaction reaction, Window window, Collection<Long> items) {
        return run(
                        Documents.TRENDS,
                        Documents.TREND_KEY,
                        Aggregates.match(and(MongoTrends.of(reaction.recordsId(), window), in("bizId", items))))
                .map(MongoTrends::stored)
                .collect(toMap(stored -> stored.trend().bizId(), stored -> stored));
    }

    @Override
    public Map<Long, Trend> countedTrends(Reaction reaction, Window window, Collection<Long> items) {
        long width = window.bucketMillis();
        var bucket = new Document(
                "$toLong",
                new Document("$floor", new Document("$divide", List.of(new Document("$toLong", "$likedAt"), width))));
        Map<Long, Trend> counted = new HashMap<>();
        run(
                        Documents.RECORDS,
                        Documents.RECORDS_BY_ITEM,
                        Aggregates.match(and(
                                eq("type", reaction.recordsId()),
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

    @Override
    public Map<LikeKey, Like> existing(Reaction reaction, Collection<LikeKey> keys) {
        return Chunks.of(filtersFor(reaction, keys), BRANCHES_PER_QUERY).stream()
                .flatMap(branches -> run(Documents.RECORDS, Documents.RECORD_KEY, Aggregates.match(or(branches))))
                .map(Documents::like)
                .collect(toMap(Like::key, like -> like));
    }

    /** One filter for each item, which matches just these like keys' records. */
    static List<Bson> filtersFor(Reaction reaction, Collection<LikeKey> keys) {
        return keys.stream()
                .collect(groupingBy(LikeKey::bizId, Collectors.mapping(LikeKey::userId, Collectors.toList())))
                .entrySet()
                .stream()
                .map(item -> and(
                        eq("type", reaction.recordsId()),
                        eq("bizId", item.getKey()),
                        in(
                                "userHash",
                                item.getValue().stream().map(UserHash::of).toList()),
                        in("userId", item.getValue())))
                .toList();
    }

    private Stream<Document> run(String name, Bson index, Bson... stages) {
        return access
                .run(database -> {
                    MongoCollection<Document> collection = database.getCollection(name);
                    var results = session == null
                            ? collection.aggregate(List.of(stages))
                            : collection.aggregate(session, List.of(stages));
                    return results.hint(index).batchSize(10_000).into(new ArrayList<>());
                })
                .stream();
    }
}
