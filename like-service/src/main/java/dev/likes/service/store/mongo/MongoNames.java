package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static java.util.stream.Collectors.toMap;

import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.likes.service.store.NameTable;
import java.util.Collection;
import java.util.Map;
import org.bson.conversions.Bson;

record MongoNames(Mongo mongo) implements NameTable.Writer {

    @Override
    public Map<Long, Name> names(int scope, Collection<Long> ids) {
        Bson filter = and(eq("type", scope), in("id", ids));
        return mongo.read(Documents.NAMES, all -> all.find(filter).hint(Documents.NAME_KEY), name -> name).stream()
                .collect(toMap(
                        name -> name.getLong("id"),
                        name -> new Name(name.getString("name"), name.containsKey("doomed"))));
    }

    @Override
    public void saveNames(int scope, Map<Long, String> names) {
        mongo.write(
                Documents.NAMES,
                names.entrySet().stream()
                        .map(name -> new UpdateOneModel<>(
                                key(scope, name.getKey()),
                                Updates.combine(Updates.setOnInsert("name", name.getValue()), Updates.unset("doomed")),
                                new UpdateOptions().upsert(true).hint(Documents.NAME_KEY))));
    }

    @Override
    public void deleteName(int scope, long id) {
        mongo.on(Documents.NAMES, all -> all.deleteOne(key(scope, id)));
    }

    @Override
    public void markForDeletion(long userId, String token) {
        mongo.update(Documents.NAMES, key(USERS, userId), Updates.set("doomed", token));
    }

    @Override
    public void deleteIfMarked(long userId, String token) {
        mongo.on(Documents.NAMES, all -> all.deleteOne(and(key(USERS, userId), eq("doomed", token))));
    }

    private static Bson key(int scope, long id) {
        return and(eq("type", scope), eq("id", id));
    }
}
