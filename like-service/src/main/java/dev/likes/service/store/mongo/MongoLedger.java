package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.DeleteOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Outbox;
import dev.likes.service.store.PartitionState;
import dev.likes.service.store.Records;
import dev.likes.service.store.Trends;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * A transaction that begins by changing its partition's document. A second one that tries the same meets a write
 * conflict and starts over, which makes that document the lock. A flush batch is a few megabytes at most, far inside
 * MongoDB's limits on a transaction's time and size.
 */
final class MongoLedger implements Ledger {

    /** The partition's last place in the outbox. */
    static final String LAST_ORDER = "lastOrder";

    private final Mongo mongo;

    MongoLedger(Mongo mongo) {
        this.mongo = mongo;
    }

    @Override
    public <T> T locked(Partition partition, Function<Transaction, T> work) {
        return mongo.inTransaction((database, session) -> work.apply(lock(database, session, partition)));
    }

    private static Transaction lock(MongoDatabase database, ClientSession session, Partition partition) {
        // It must really change: an update that leaves the document as it is takes no lock.
        Document locked = database.getCollection(Documents.PARTITIONS)
                .findOneAndUpdate(session, keyOf(partition), Updates.inc("locks", 1L));
        PartitionState state =
                PartitionState.requireMatching(locked == null ? null : Documents.partition(locked), partition);
        var writer =
                new Locked(database, session, partition, requireNonNull(locked).getLong(LAST_ORDER));
        return new Transaction(state, writer::save, writer, writer, writer, writer);
    }

    private static Bson keyOf(Partition partition) {
        return and(eq("type", partition.type().id()), eq("index", partition.index()));
    }

    private static final class Locked extends ItemQueries
            implements Records.Writer, NameTable.Writer, Trends.Writer, Outbox.Writer {

        private final MongoDatabase database;
        private final ClientSession session;
        private final Partition partition;
        private long lastOrder;

        Locked(MongoDatabase database, ClientSession session, Partition partition, long lastOrder) {
            super(work -> work.apply(database), session);
            this.database = database;
            this.session = session;
            this.partition = partition;
            this.lastOrder = lastOrder;
        }

        @Override
        public void saveNames(int scope, Map<Long, String> names) {
            write(
                    Documents.NAMES,
                    names.entrySet().stream()
                            .map(name -> MongoNames.saving(scope, name.getKey(), name.getValue()))
                            .toList());
        }

        @Override
        public void deleteName(int scope, long id) {
            database.getCollection(Documents.NAMES).deleteOne(session, MongoNames.key(scope, id));
        }

        void save(PartitionState next) {
            database.getCollection(Documents.PARTITIONS)
                    .updateOne(
                            session,
                            keyOf(partition),
                            new Document("$set", Documents.of(partition.type().id(), next)));
        }

        @Override
        public void insert(Reaction reaction, Collection<Like> likes) {
            write(
                    Documents.RECORDS,
                    likes.stream()
                            .map(like -> new InsertOneModel<>(Documents.of(reaction.recordsId(), like)))
                            .toList());
        }

        @Override
        public void delete(Reaction reaction, Collection<LikeKey> keys) {
            write(
                    Documents.RECORDS,
                    filtersFor(reaction, keys).stream()
                            .map(item ->
                                    new DeleteManyModel<Document>(item, new DeleteOptions().hint(Documents.RECORD_KEY)))
                            .toList());
        }

        @Override
        public void saveCounts(Reaction reaction, Collection<ItemCount> counts) {
            write(
                    Documents.COUNTS,
                    counts.stream()
                            .map(count -> new UpdateOneModel<Document>(
                                    and(eq("type", reaction.recordsId()), eq("bizId", count.bizId())),
                                    Updates.combine(
                                            Updates.set("count", count.count()),
                                            Updates.set("version", count.version())),
                                    new UpdateOptions().upsert(true).hint(Documents.COUNT_KEY)))
                            .toList());
        }

        @Override
        public void deleteCount(Reaction reaction, long item) {
            database.getCollection(Documents.COUNTS)
                    .deleteOne(session, and(eq("type", reaction.recordsId()), eq("bizId", item)));
        }

        @Override
        public List<Window> windowsOf(BizType type) {
            return database.getCollection(Documents.WINDOWS)
                    .find(session, eq("type", type.id()))
                    .map(MongoTrends::window)
                    .into(new ArrayList<>());
        }

        @Override
        public void saveTrends(Reaction reaction, Window window, Collection<Trend> trends) {
            write(
                    Documents.TRENDS,
                    trends.stream()
                            .map(trend -> MongoTrends.saving(reaction.recordsId(), window, trend))
                            .toList());
        }

        @Override
        public List<Destinations.Entry> destinations() {
            return database.getCollection(Documents.DESTINATIONS)
                    .find(session)
                    .map(MongoOutbox::entry)
                    .into(new ArrayList<>());
        }

        /** The order follows the clock, so that partitions take turns, and rises within one whatever the clocks say. */
        @Override
        public void enqueue(List<Outbox.Message> messages) {
            List<InsertOneModel<Document>> inserts = new ArrayList<>();
            for (Outbox.Message message : messages) {
                lastOrder = Math.max(lastOrder + 1, message.createdAt() * 1000);
                inserts.add(new InsertOneModel<>(Documents.of(message, lastOrder)));
            }
            if (!inserts.isEmpty()) {
                write(Documents.OUTBOX, inserts);
                database.getCollection(Documents.PARTITIONS)
                        .updateOne(session, keyOf(partition), Updates.set(LAST_ORDER, lastOrder));
            }
        }

        private void write(String collection, List<? extends WriteModel<Document>> writes) {
            if (!writes.isEmpty()) {
                database.getCollection(collection).bulkWrite(session, writes);
            }
        }
    }
}
