package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;
import static java.util.stream.Collectors.toMap;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.DeleteOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.Trends;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.conversions.Bson;

record MongoTrends(Mongo mongo) implements Trends.Writer {

    @Override
    public Map<Long, Stored> storedTrends(Reaction reaction, Window window, Collection<Long> items) {
        Bson filter = and(of(reaction.recordsId(), window), in("bizId", items));
        return find(filter, Documents.TREND_KEY, Documents.TREND_KEY, items.size()).stream()
                .collect(toMap(stored -> stored.trend().bizId(), stored -> stored));
    }

    @Override
    public List<Stored> top(Reaction reaction, Window window, int limit) {
        return find(
                of(reaction.recordsId(), window), Documents.TRENDS_BY_SIZE, Sorts.descending("likes", "bizId"), limit);
    }

    @Override
    public List<Long> olderThan(Reaction reaction, Window window, long bucket, long afterBizId, int limit) {
        Bson filter = and(of(reaction.recordsId(), window), gt("bizId", afterBizId), lt("oldest", bucket));
        return find(filter, Documents.TREND_KEY, Documents.TREND_KEY, limit).stream()
                .map(stored -> stored.trend().bizId())
                .toList();
    }

    @Override
    public Map<Long, Trend> countedTrends(Reaction reaction, Window window, Collection<Long> items) {
        long width = window.bucketMillis();
        var bucket = new Document(
                "$toLong",
                new Document("$floor", new Document("$divide", List.of(new Document("$toLong", "$likedAt"), width))));
        List<Bson> stages = List.of(
                Aggregates.match(and(
                        eq("type", reaction.recordsId()),
                        in("bizId", items),
                        gte("likedAt", new BsonDateTime(window.firstBucket() * width)))),
                Aggregates.group(
                        new Document("bizId", "$bizId").append("bucket", bucket), Accumulators.sum("likes", 1L)));
        Map<Long, Trend> counted = new HashMap<>();
        for (Document sum : mongo.read(
                Documents.RECORDS, all -> all.aggregate(stages).hint(Documents.RECORDS_BY_ITEM), each -> each)) {
            Document key = sum.get("_id", Document.class);
            counted.computeIfAbsent(key.getLong("bizId"), Trend::none)
                    .buckets()
                    .put(key.getLong("bucket"), sum.getLong("likes"));
        }
        return counted;
    }

    @Override
    public void saveTrends(Reaction reaction, Window window, Collection<Trend> trends) {
        mongo.write(Documents.TRENDS, trends.stream().map(trend -> saving(reaction.recordsId(), window, trend)));
    }

    @Override
    public List<Window> windows() {
        return mongo.read(Documents.WINDOWS, MongoCollection::find, MongoTrends::window);
    }

    @Override
    public List<Window> windowsOf(BizType type) {
        return mongo.read(Documents.WINDOWS, all -> all.find(eq("type", type.id())), MongoTrends::window);
    }

    @Override
    public void want(Window window) {
        Bson wanted =
                Updates.combine(Updates.setOnInsert(progress(window)), Updates.set("wantedAt", window.wantedAt()));
        mongo.on(Documents.WINDOWS, all -> all.updateOne(of(window.typeId(), window), wanted, Mongo.UPSERT));
    }

    @Override
    public boolean replace(Window old, Window next) {
        return mongo.update(
                Documents.WINDOWS, and(of(old.typeId(), old), progress(old)), new Document("$set", progress(next)));
    }

    @Override
    public void delete(Window window) {
        Bson dropping = and(of(window.typeId(), window), eq("phase", Window.Phase.DROPPING.name()));
        mongo.on(Documents.WINDOWS, all -> all.deleteOne(dropping));
    }

    private List<Stored> find(Bson filter, Bson index, Bson order, int limit) {
        return mongo.read(
                Documents.TRENDS,
                all -> all.find(filter).hint(index).sort(order).limit(limit),
                MongoTrends::stored);
    }

    private static WriteModel<Document> saving(int type, Window window, Trend trend) {
        Bson key = and(of(type, window), eq("bizId", trend.bizId()));
        if (trend.isEmpty()) {
            return new DeleteOneModel<>(key, new DeleteOptions().hint(Documents.TREND_KEY));
        }
        var fields = new Document("likes", trend.likes())
                .append("oldest", trend.buckets().firstKey())
                .append("buckets", trend.text());
        return new UpdateOneModel<>(
                key,
                new Document("$set", fields),
                new UpdateOptions().upsert(true).hint(Documents.TREND_KEY));
    }

    private static Bson of(int type, Window window) {
        return and(eq("type", type), eq("seconds", window.seconds()));
    }

    private static Stored stored(Document item) {
        return new Stored(
                item.getLong("bizId"),
                item.get("likes", Number.class).longValue(),
                item.get("oldest", Number.class).longValue(),
                item.getString("buckets"));
    }

    private static Window window(Document window) {
        return new Window(
                window.getInteger("type"),
                window.getInteger("seconds"),
                Window.Phase.valueOf(window.getString("phase")),
                window.getLong("firstBucket"),
                window.getLong("filledTo"),
                window.getLong("wantedAt"));
    }

    private static Document progress(Window window) {
        return new Document("phase", window.phase().name())
                .append("firstBucket", window.firstBucket())
                .append("filledTo", window.filledTo());
    }
}
