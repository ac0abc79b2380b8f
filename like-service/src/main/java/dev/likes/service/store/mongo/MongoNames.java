package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.likes.service.store.NameTable;
import java.util.Collection;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;

final class MongoNames implements NameTable {
    private final Mongo mongo;

    MongoNames(Mongo mongo) {
        this.mongo = mongo;
    }

    @Override
    public Map<Long, Name> names(int scope, Collection<Long> ids) {
        return new ItemQueries(mongo::call, null).names(scope, ids);
    }

    @Override
    public void markForDeletion(long userId, String token) {
        mongo.call(database ->
                database.getCollection(Documents.NAMES).updateOne(key(USERS, userId), Updates.set("doomed", token)));
    }

    @Override
    public void deleteIfMarked(long userId, String token) {
        mongo.call(database ->
                database.getCollection(Documents.NAMES).deleteOne(and(key(USERS, userId), eq("doomed", token))));
    }

    /** What {@code saveNames} writes for one name. */
    static WriteModel<Document> saving(int scope, long id, String text) {
        return new UpdateOneModel<>(
                key(scope, id),
                Updates.combine(Updates.setOnInsert("name", text), Updates.unset("doomed")),
                new UpdateOptions().upsert(true).hint(Documents.NAME_KEY));
    }

    static Bson key(int scope, long id) {
        return and(eq("type", scope), eq("id", id));
    }
}
