package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

record MongoLeases(Mongo mongo) implements Leases {

    /** Instances of release 1.0.0 may run beside this one, so the broker's lease stays where they look for it. */
    @Override
    public boolean take(String name, String owner, Duration time) {
        if (name.equals(Outbox.BROKER)) {
            return renew(Documents.STORE, 1, owner, time);
        }
        return renew(Documents.LEASES, name, owner, time) || (add(name) && renew(Documents.LEASES, name, owner, time));
    }

    private boolean add(String name) {
        return mongo.call(database -> database.getCollection(Documents.LEASES)
                                .updateOne(
                                        eq("_id", name),
                                        Updates.setOnInsert("relayOwner", ""),
                                        new UpdateOptions().upsert(true)))
                        .getMatchedCount()
                == 0;
    }

    private boolean renew(String collection, Object id, String owner, Duration time) {
        // A missing relayUntil is less than any date.
        Bson available = Filters.or(
                eq("relayOwner", owner), Filters.expr(new Document("$lte", List.of("$relayUntil", "$$NOW"))));
        List<Bson> take = List.of(new Document(
                "$set",
                new Document("relayOwner", owner)
                        .append("relayUntil", new Document("$add", List.of("$$NOW", time.toMillis())))));
        return mongo.call(database -> database.getCollection(collection).updateOne(and(eq("_id", id), available), take))
                        .getMatchedCount()
                == 1;
    }
}
