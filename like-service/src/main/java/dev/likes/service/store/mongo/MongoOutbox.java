package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

final class MongoOutbox implements Outbox {

    private final Mongo mongo;

    MongoOutbox(Mongo mongo) {
        this.mongo = mongo;
    }

    @Override
    public List<Waiting> oldest(int limit) {
        return mongo.call(database -> database.getCollection(Documents.OUTBOX)
                .find()
                .sort(Sorts.ascending("order"))
                .limit(limit)
                .map(Documents::message)
                .map(message -> new Waiting(message.messageId(), message))
                .into(new ArrayList<>()));
    }

    @Override
    public void remove(List<Waiting> confirmed) {
        mongo.call(database -> database.getCollection(Documents.OUTBOX)
                .deleteMany(
                        Filters.in("_id", confirmed.stream().map(Waiting::key).toList())));
    }

    @Override
    public boolean isEmpty() {
        return oldest(1).isEmpty();
    }

    @Override
    public Depth depth() {
        long messages = mongo.call(database -> database.getCollection(Documents.OUTBOX)
                .countDocuments(new Document(), new CountOptions().hintString("_id_")));
        return oldest(1).stream()
                .map(first -> new Depth(messages, first.message().createdAt()))
                .findFirst()
                .orElse(new Depth(0, 0));
    }

    @Override
    public boolean lease(String owner, Duration time) {
        // A missing relayUntil is less than any date.
        Bson available =
                Filters.or(eq("relayOwner", owner), Filters.expr(new Document("$lt", List.of("$relayUntil", "$$NOW"))));
        List<Bson> take = List.of(new Document(
                "$set",
                new Document("relayOwner", owner)
                        .append("relayUntil", new Document("$add", List.of("$$NOW", time.toMillis())))));
        return mongo.call(database -> database.getCollection(Documents.STORE)
                        .updateOne(and(eq("_id", 1), available), take)
                        .getMatchedCount()
                == 1);
    }

    @Override
    public void release(String owner) {
        mongo.call(database -> database.getCollection(Documents.STORE)
                .updateOne(
                        and(eq("_id", 1), eq("relayOwner", owner)),
                        Updates.combine(Updates.unset("relayOwner"), Updates.unset("relayUntil"))));
    }
}
