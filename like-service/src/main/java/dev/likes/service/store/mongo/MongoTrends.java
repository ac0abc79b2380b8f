package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.lt;

import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.DeleteOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.Trends;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

final class MongoTrends implements Trends {

    private final Mongo mongo;

    MongoTrends(Mongo mongo) {
        this.mongo = mongo;
    }

    @Override
    public Reader reader() {
        return new ItemQueries(mongo::call, null);
    }

    @Override
    public List<Stored> top(Reaction reaction, Window window, int limit) {
        return mongo.call(database -> database.getCollection(Documents.TRENDS)
                .find(of(reaction.recordsId(), window))
                .hint(Documents.TRENDS_BY_SIZE)
                .sort(Sorts.descending("likes", "bizId"))
                .limit(limit)
                .map(MongoTrends::stored)
                .into(new ArrayList<>()));
    }

    @Override
    public List<Long> olderThan(Reaction reaction, Window window, long bucket, long afterBizId, int limit) {
        return mongo.call(database -> database.getCollection(Documents.TRENDS)
                .find(and(of(reaction.recordsId(), window), gt("bizId", afterBizId), lt("oldest", bucket)))
                .hint(Documents.TREND_KEY)
                .sort(Documents.TREND_KEY)
                .limit(limit)
                .map(item -> item.getLong("bizId"))
                .into(new ArrayList<>()));
    }

    @Override
    public List<Window> windows() {
        return mongo.call(database -> database.getCollection(Documents.WINDOWS)
                .find()
                .map(MongoTrends::window)
                .into(new ArrayList<>()));
    }

    @Override
    public void want(Window window) {
        mongo.call(database -> database.getCollection(Documents.WINDOWS)
                .updateOne(
                        of(window.typeId(), window),
                        Updates.combine(
                                Updates.setOnInsert(progress(window)), Updates.set("wantedAt", window.wantedAt())),
                        new UpdateOptions().upsert(true)));
    }

    @Override
    public boolean replace(Window old, Window next) {
        return mongo.call(database -> database.getCollection(Documents.WINDOWS)
                                .updateOne(
                                        and(of(old.typeId(), old), progress(old)),
                                        new Document("$set", progress(next))))
                        .getMatchedCount()
                == 1;
    }

    @Override
    public void delete(Window window) {
        mongo.call(database -> database.getCollection(Documents.WINDOWS)
                .deleteOne(and(of(window.typeId(), window), eq("phase", Window.Phase.DROPPING.name()))));
    }

    /** What {@code saveTrends} writes for one item. */
    static WriteModel<Document> saving(int type, Window window, Trend trend) {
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

    static Bson of(int type, Window window) {
        return and(eq("type", type), eq("seconds", window.seconds()));
    }

    static Stored stored(Document item) {
        return new Stored(
                Trend.parse(item.getLong("bizId"), item.getString("buckets")),
                item.get("likes", Number.class).longValue(),
                item.get("oldest", Number.class).longValue());
    }

    static Window window(Document window) {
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
