package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.StoreId;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.bson.Document;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DuplicateKeyException;

/** Creating it checks the server and the stored format, and sets up an empty database. */
final class MongoCatalog implements Catalog {

    private final Mongo mongo;
    private final StoreId storeId;

    MongoCatalog(Mongo mongo) {
        this.mongo = mongo;
        this.storeId = mongo.call(MongoCatalog::open);
    }

    private static StoreId open(MongoDatabase database) {
        Document hello = database.runCommand(new Document("hello", 1));
        if (!hello.containsKey("setName") && !"isdbgrid".equals(hello.getString("msg"))) {
            throw new Refusal(
                    Reason.STORE_UNAVAILABLE,
                    "MongoDB is a standalone server, but a flush needs transactions, and so a replica set."
                            + " One node will do: restart mongod with --replSet rs0, then run rs.initiate() once in mongosh");
        }
        Document store = requireNonNull(database.getCollection(Documents.STORE)
                .findOneAndUpdate(
                        eq("_id", 1),
                        Updates.setOnInsert(
                                new Document("storeId", UUID.randomUUID().toString())
                                        .append("format", Documents.FORMAT)),
                        new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER)));
        if (store.getInteger("format") != Documents.FORMAT) {
            throw new Refusal(
                    Reason.STORE_UNAVAILABLE,
                    "The MongoDB database has format " + store.get("format") + ", but this release knows format "
                            + Documents.FORMAT + "; run the newer release that wrote it");
        }
        Documents.createIndexes(database);
        return new StoreId(store.getString("storeId"));
    }

    @Override
    public StoreId storeId() {
        return storeId;
    }

    @Override
    public String idKey(String candidate) {
        mongo.call(database -> database.getCollection(Documents.STORE)
                .updateOne(Filters.exists("idKey", false), Updates.set("idKey", candidate)));
        return store().getString("idKey");
    }

    @Override
    public List<Reactions.Named> reactionsEver(int typeId) {
        return mongo.call(database -> database.getCollection(Documents.REACTIONS)
                .find(eq("type", typeId))
                .map(reaction -> new Reactions.Named(reaction.getString("lowerName"), -reaction.getInteger("_id")))
                .into(new ArrayList<>()));
    }

    @Override
    public IdKind userIds() {
        return Documents.idKind(store(), "userIds");
    }

    @Override
    public void setUserIds(IdKind kind) {
        mongo.call(database ->
                database.getCollection(Documents.STORE).updateOne(eq("_id", 1), Updates.set("userIds", kind.name())));
    }

    @Override
    public int reactionId(int typeId, String name) {
        var key = new Document("type", typeId).append("lowerName", name.toLowerCase(Locale.ROOT));
        try {
            return -mongo.call(database -> {
                MongoCollection<Document> reactions = database.getCollection(Documents.REACTIONS);
                Document known = reactions.find(key).first();
                if (known != null) {
                    return known.getInteger("_id");
                }
                int id = idAfterLast(reactions.find());
                reactions.insertOne(new Document(key).append("_id", id));
                return id;
            });
        } catch (DuplicateKeyException addedByAnotherInstance) {
            return reactionId(typeId, name);
        }
    }

    @Override
    public int register(Entry type, int count) {
        Document fields = Documents.of(type);
        try {
            return mongo.inTransaction((database, session) -> {
                MongoCollection<Document> types = database.getCollection(Documents.TYPES);
                Document known = types.find(session, eq("lowerName", fields.get("lowerName")))
                        .first();
                if (known != null) {
                    return known.getInteger("_id");
                }
                int id = idAfterLast(types.find(session));
                types.insertOne(session, new Document(fields).append("_id", id));
                insert(database, session, id, PartitionState.initial(count), 0);
                return id;
            });
        } catch (DuplicateKeyException | CannotAcquireLockException addedByAnotherInstance) {
            return register(type, count);
        }
    }

    @Override
    public List<Entry> types() {
        return mongo.call(database -> database.getCollection(Documents.TYPES)
                .find()
                .sort(Sorts.ascending("_id"))
                .map(Documents::type)
                .into(new ArrayList<>()));
    }

    @Override
    public Map<Integer, List<PartitionState>> partitions() {
        // In a transaction, so that it never sees half of a change of the partitions.
        return mongo
                .inTransaction((database, session) -> database.getCollection(Documents.PARTITIONS)
                        .find(session)
                        .sort(Sorts.ascending("type", "index"))
                        .into(new ArrayList<>()))
                .stream()
                .collect(
                        groupingBy(partition -> partition.getInteger("type"), mapping(Documents::partition, toList())));
    }

    @Override
    public void update(Entry type) {
        mongo.call(database -> database.getCollection(Documents.TYPES)
                .updateOne(eq("_id", type.id()), new Document("$set", Documents.of(type))));
    }

    @Override
    public Instant now() {
        return mongo.call(database -> database.runCommand(new Document("hello", 1))
                .getDate("localTime")
                .toInstant());
    }

    private Document store() {
        return mongo.call(database -> requireNonNull(
                database.getCollection(Documents.STORE).find(eq("_id", 1)).first()));
    }

    private static int idAfterLast(FindIterable<Document> all) {
        Document last = all.sort(Sorts.descending("_id")).first();
        return last == null ? 1 : last.getInteger("_id") + 1;
    }

    @Override
    public void retire(int typeId) {
        mongo.inTransaction((database, session) -> database.getCollection(Documents.PARTITIONS)
                .updateMany(session, and(eq("type", typeId), eq("phase", "ACTIVE")), Updates.set("phase", "RETIRING")));
    }

    @Override
    public void repartition(int typeId, int count) {
        mongo.inTransaction((database, session) -> {
            MongoCollection<Document> partitions = database.getCollection(Documents.PARTITIONS);
            List<Document> old = partitions.find(session, eq("type", typeId)).into(new ArrayList<>());
            List<PartitionState> successors = PartitionState.successors(
                    old.stream().map(Documents::partition).toList(), count);
            if (!successors.isEmpty()) {
                partitions.deleteMany(session, eq("type", typeId));
                insert(
                        database,
                        session,
                        typeId,
                        successors,
                        old.stream()
                                .mapToLong(partition -> partition.getLong(MongoLedger.LAST_ORDER))
                                .max()
                                .orElseThrow());
            }
            return successors;
        });
    }

    private static void insert(
            MongoDatabase database, ClientSession session, int typeId, List<PartitionState> states, long lastOrder) {
        database.getCollection(Documents.PARTITIONS)
                .insertMany(
                        session,
                        states.stream()
                                .map(state -> Documents.of(typeId, state).append(MongoLedger.LAST_ORDER, lastOrder))
                                .toList());
    }
}
