package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.InsertOneModel;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.bson.Document;
import org.bson.conversions.Bson;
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
        mongo.update(Documents.STORE, Filters.exists("idKey", false), Updates.set("idKey", candidate));
        return store().getString("idKey");
    }

    @Override
    public void lock() {
        mongo.update(Documents.STORE, eq("_id", 1), Updates.inc("locks", 1L));
    }

    @Override
    public IdKind userIds() {
        return Documents.idKind(store(), "userIds");
    }

    @Override
    public void setUserIds(IdKind kind) {
        mongo.update(Documents.STORE, eq("_id", 1), Updates.set("userIds", kind.name()));
    }

    @Override
    public List<Reactions.Named> reactionsEver(int typeId) {
        return mongo.read(
                Documents.REACTIONS,
                all -> all.find(eq("type", typeId)),
                reaction -> new Reactions.Named(reaction.getString("lowerName"), -reaction.getInteger("_id")));
    }

    @Override
    public int reactionId(int typeId, String name) {
        var key = new Document("type", typeId).append("lowerName", name.toLowerCase(Locale.ROOT));
        try {
            return -numbered(Documents.REACTIONS, key, key, id -> {});
        } catch (DuplicateKeyException addedByAnotherInstance) {
            return reactionId(typeId, name);
        }
    }

    @Override
    public int register(Entry type, int count) {
        Document fields = Documents.of(type);
        Bson key = eq("lowerName", fields.get("lowerName"));
        return numbered(Documents.TYPES, key, fields, id -> insert(id, PartitionState.initial(count), 0));
    }

    @Override
    public List<Entry> types() {
        return mongo.read(Documents.TYPES, all -> all.find().sort(Sorts.ascending("_id")), Documents::type);
    }

    @Override
    public Map<Integer, List<PartitionState>> partitions() {
        // In a transaction, so that it never sees half of a change of the partitions.
        return mongo.inTransaction(() -> partitions(Filters.empty())).stream()
                .collect(
                        groupingBy(partition -> partition.getInteger("type"), mapping(Documents::partition, toList())));
    }

    @Override
    public void update(Entry type) {
        mongo.update(Documents.TYPES, eq("_id", type.id()), new Document("$set", Documents.of(type)));
    }

    @Override
    public long now() {
        return mongo.apart(database -> database.runCommand(new Document("hello", 1))
                        .getDate("localTime")
                        .toInstant())
                .toEpochMilli();
    }

    @Override
    public long retire(int typeId) {
        Bson active = and(eq("type", typeId), eq("phase", "ACTIVE"));
        return mongo.on(Documents.PARTITIONS, all -> all.updateMany(active, Updates.set("phase", "RETIRING")))
                .getModifiedCount();
    }

    @Override
    public List<PartitionState> repartition(int typeId, int count) {
        List<Document> old = partitions(eq("type", typeId));
        List<PartitionState> successors =
                PartitionState.successors(old.stream().map(Documents::partition).toList(), count);
        if (!successors.isEmpty()) {
            mongo.on(Documents.PARTITIONS, all -> all.deleteMany(eq("type", typeId)));
            LongStream orders = old.stream().mapToLong(partition -> partition.getLong(MongoLedger.LAST_ORDER));
            insert(typeId, successors, orders.max().orElseThrow());
        }
        return successors;
    }

    /** The id of the document with this key. If there is none, it is added under the next id, along with what belongs to it. */
    private int numbered(String collection, Bson key, Document fields, IntConsumer addRest) {
        return mongo.on(collection, all -> {
            Document known = all.find(key).first();
            if (known != null) {
                return known.getInteger("_id");
            }
            Document last = all.find().sort(Sorts.descending("_id")).first();
            int id = last == null ? 1 : last.getInteger("_id") + 1;
            all.insertOne(new Document(fields).append("_id", id));
            addRest.accept(id);
            return id;
        });
    }

    private Document store() {
        return mongo.on(
                Documents.STORE, all -> requireNonNull(all.find(eq("_id", 1)).first()));
    }

    private List<Document> partitions(Bson filter) {
        return mongo.read(
                Documents.PARTITIONS, all -> all.find(filter).sort(Sorts.ascending("type", "index")), each -> each);
    }

    private void insert(int typeId, List<PartitionState> states, long lastOrder) {
        mongo.write(
                Documents.PARTITIONS,
                states.stream()
                        .map(state -> new InsertOneModel<>(
                                Documents.of(typeId, state).append(MongoLedger.LAST_ORDER, lastOrder))));
    }
}
