package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import dev.likes.service.store.UserTable;
import java.util.Collection;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

record MongoUsers(Mongo mongo) implements UserTable {

    @Override
    public List<Row> rows(Collection<Long> users) {
        return mongo.read(Documents.USERS, all -> all.find(in("_id", users)), MongoUsers::row);
    }

    @Override
    public List<Row> rowsAfter(After place, int limit) {
        List<Row> sameVersion =
                find(and(eq("version", place.version()), gt("_id", place.userId())), Documents.USERS_BY_VERSION, limit);
        return sameVersion.isEmpty()
                ? find(gt("version", place.version()), Documents.USERS_BY_VERSION, limit)
                : sameVersion;
    }

    @Override
    public long lastVersion() {
        return find(Filters.empty(), Sorts.descending("version"), 1).stream()
                .mapToLong(Row::version)
                .sum();
    }

    @Override
    public void save(List<Row> rows) {
        mongo.write(
                Documents.USERS,
                rows.stream()
                        .map(row -> new ReplaceOneModel<>(
                                eq("_id", row.userId()),
                                new Document("blocked", row.blocked())
                                        .append("tokensFrom", row.tokensFrom())
                                        .append("version", row.version())
                                        .append("name", row.name()),
                                new ReplaceOptions().upsert(true))));
    }

    @Override
    public void expire(long version) {
        mongo.on(Documents.USERS, all -> all.deleteMany(and(lt("version", version), eq("blocked", false))));
    }

    private List<Row> find(Bson filter, Bson order, int limit) {
        return mongo.read(
                Documents.USERS,
                all -> all.find(filter)
                        .hint(Documents.USERS_BY_VERSION)
                        .sort(order)
                        .limit(limit),
                MongoUsers::row);
    }

    private static Row row(Document user) {
        return new Row(
                user.getLong("_id"),
                user.getBoolean("blocked"),
                user.getLong("tokensFrom"),
                user.getLong("version"),
                user.getString("name"));
    }
}
