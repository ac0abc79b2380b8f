package dev.likes.service.store.mongo;

import static java.util.Objects.requireNonNull;

import com.mongodb.ClientSessionOptions;
import com.mongodb.MongoOperationTimeoutException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.MongoIterable;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.mongodb.core.MongoTemplate;

/**
 * The way to the database: always the primary, always a majority, and the driver's exceptions turned into Spring's. As in SQL,
 * a call joins the transaction that its thread is in.
 */
final class Mongo {

    /** Marks this service's sessions, so that it ends no one else's. */
    static final String APPLICATION = "like-service";

    static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private static final Duration RETRY_FOR = Duration.ofSeconds(1);

    private static final TransactionOptions MAJORITY = TransactionOptions.builder()
            .readPreference(ReadPreference.primary())
            .readConcern(ReadConcern.SNAPSHOT)
            .writeConcern(WriteConcern.MAJORITY)
            .build();
    private static final ThreadLocal<MongoDatabase> IN_TRANSACTION = new ThreadLocal<>();
    private static final Logger log = LoggerFactory.getLogger(Mongo.class);

    private final MongoClient client;
    private final MongoTemplate template;
    private final AbandonedTransactions abandoned;
    private final FailureLog takeovers = new FailureLog(log, "Ending abandoned transactions");

    Mongo(MongoClient client, MongoTemplate template) {
        this.client = client;
        this.template = template;
        this.abandoned = new AbandonedTransactions(client.getDatabase("admin"));
    }

    <T> T on(String collection, Function<MongoCollection<Document>, T> work) {
        return call(database -> work.apply(database.getCollection(collection)));
    }

    /** All that the query gives. */
    <T> List<T> read(
            String collection,
            Function<MongoCollection<Document>, MongoIterable<Document>> query,
            Function<Document, T> value) {
        return on(
                collection,
                all -> query.apply(all).batchSize(10_000).map(value::apply).into(new ArrayList<>()));
    }

    /** Whether a document matched. */
    boolean update(String collection, Bson filter, Bson update) {
        return on(collection, all -> all.updateOne(filter, update)).getMatchedCount() == 1;
    }

    void write(String collection, Stream<? extends WriteModel<Document>> writes) {
        List<? extends WriteModel<Document>> all = writes.toList();
        if (!all.isEmpty()) {
            on(collection, documents -> documents.bulkWrite(all));
        }
    }

    <T> T call(Function<MongoDatabase, T> work) {
        MongoDatabase joined = IN_TRANSACTION.get();
        if (joined != null) {
            // The driver has to see its own exceptions, to know which are transient.
            return work.apply(joined);
        }
        return apart(work);
    }

    /** For a command that no transaction takes. */
    <T> T apart(Function<MongoDatabase, T> work) {
        Duration limit = Pool.timeLimit();
        return translated(database ->
                work.apply(limit == null ? database : database.withTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)));
    }

    private <T> T translated(Function<MongoDatabase, T> work) {
        return requireNonNull(template.execute(database -> {
            try {
                return work.apply(database.withReadPreference(ReadPreference.primary())
                        .withReadConcern(ReadConcern.MAJORITY)
                        .withWriteConcern(WriteConcern.MAJORITY));
            } catch (MongoOperationTimeoutException late) {
                throw new QueryTimeoutException("MongoDB did not answer in time", late);
            }
        }));
    }

    /**
     * The driver runs the work again after a transient error, a write conflict included, and repeats a commit whose result is unknown.
     * Calls must not nest: after an inner one, the rest of the outer work would run outside its transaction.
     */
    <T> T inTransaction(Supplier<T> work) {
        Deadline giveUp = Deadline.in(RETRY_FOR);
        var tries = new AtomicInteger();
        Duration limit = Pool.timeLimit();
        var options = ClientSessionOptions.builder();
        if (limit != null) {
            options.defaultTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
        }
        return translated(database -> {
            try (ClientSession session = client.startSession(options.build())) {
                IN_TRANSACTION.set(
                        template.getMongoDatabaseFactory().withSession(session).getMongoDatabase());
                return session.withTransaction(
                        () -> {
                            if (tries.incrementAndGet() > 2 && giveUp.passed()) {
                                takeovers.attempt(abandoned::look);
                                throw new CannotAcquireLockException("A MongoDB transaction keeps meeting conflicts");
                            }
                            return work.get();
                        },
                        MAJORITY);
            } finally {
                IN_TRANSACTION.remove();
            }
        });
    }
}
