package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.Updates;
import dev.likes.service.model.Partition;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Outbox;
import dev.likes.service.store.PartitionState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * A transaction that begins by changing its partition's document. A second one that tries the same meets a write conflict and
 * starts over, which makes that document the lock. A flush batch is a few megabytes at most, far inside MongoDB's limits on a
 * transaction's time and size.
 */
record MongoLedger(
        Mongo mongo,
        MongoRecords records,
        MongoNames names,
        MongoTrends trends,
        MongoItems items,
        Destinations destinations)
        implements Ledger {

    /** The partition's last place in the outbox. */
    static final String LAST_ORDER = "lastOrder";

    @Override
    public <T> T locked(Partition partition, Function<Transaction, T> work) {
        int type = partition.type().id();
        Bson key = and(eq("type", type), eq("index", partition.index()));
        return mongo.inTransaction(() -> {
            // It must really change: an update that leaves the document as it is takes no lock.
            Document locked = mongo.on(
                            Documents.PARTITIONS,
                            all -> Optional.ofNullable(all.findOneAndUpdate(key, Updates.inc("locks", 1L))))
                    .orElseThrow(() -> PartitionState.differs(partition.type()));
            List<Outbox.Message> messages = new ArrayList<>();
            T result = work.apply(new Transaction(
                    PartitionState.requireMatching(Documents.partition(locked), partition),
                    next -> mongo.update(Documents.PARTITIONS, key, new Document("$set", Documents.of(type, next))),
                    records,
                    names,
                    trends,
                    items,
                    destinations,
                    messages::add));
            enqueue(messages, key, locked.getLong(LAST_ORDER));
            return result;
        });
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return mongo.inTransaction(work);
    }

    @Override
    public <T> T inSnapshot(Supplier<T> reads) {
        return mongo.inTransaction(reads);
    }

    /** The order follows the clock, so that partitions take turns, and rises within one whatever the clocks say. */
    private void enqueue(List<Outbox.Message> messages, Bson partition, long lastOrder) {
        List<Document> documents = new ArrayList<>();
        for (Outbox.Message message : messages) {
            lastOrder = Math.max(lastOrder + 1, message.createdAt() * 1000);
            documents.add(Documents.of(message, lastOrder));
        }
        if (!documents.isEmpty()) {
            mongo.on(Documents.OUTBOX, outbox -> outbox.insertMany(documents));
            mongo.update(Documents.PARTITIONS, partition, Updates.set(LAST_ORDER, lastOrder));
        }
    }
}
