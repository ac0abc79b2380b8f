package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.likes.service.store.Leases;
import java.time.Duration;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

record MongoLeases(Mongo mongo) implements Leases {

    @Override
    public boolean take(String name, String owner, Duration time) {
        return renew(name, owner, time) || (add(name) && renew(name, owner, time));
    }

    @Override
    public void forget(String name) {
        mongo.on(Documents.LEASES, all -> all.deleteOne(eq("_id", name)));
    }

    private boolean add(String name) {
        Bson unowned = Updates.setOnInsert("relayOwner", "");
        return mongo.on(
                Documents.LEASES,
                all -> all.updateOne(eq("_id", name), unowned, Mongo.UPSERT).getMatchedCount() == 0);
    }

    private boolean renew(String name, String owner, Duration time) {
        // A missing relayUntil is less than any date.
        Bson available = Filters.or(
                eq("relayOwner", owner), Filters.expr(new Document("$lte", List.of("$relayUntil", "$$NOW"))));
        List<Bson> take = List.of(new Document(
                "$set",
                new Document("relayOwner", owner)
                        .append("relayUntil", new Document("$add", List.of("$$NOW", time.toMillis())))));
        return mongo.on(
                Documents.LEASES,
                all -> all.updateOne(and(eq("_id", name), available), take).getMatchedCount() == 1);
    }
}
