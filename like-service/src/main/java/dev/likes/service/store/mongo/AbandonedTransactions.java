package dev.likes.service.store.mongo;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * MongoDB keeps a dead client's transaction, and so its partition's lock, for a minute. This ends one that has done no work
 * on any shard between two looks. That is always safe: if its owner lives after all, it gets an error and starts over.
 * MongoDB's own {@code timeInactiveMicros} would not do: it adds up all pauses, and counts the work on other shards as one.
 */
final class AbandonedTransactions {

    /** A live flush is silent only while it waits for Redis, which times out sooner. */
    private static final Duration SILENCE = Duration.ofSeconds(4);

    private static final int UNAUTHORIZED = 13;
    private static final List<Bson> OPEN = List.of(
            new Document("$currentOp", new Document("idleSessions", true)),
            Aggregates.match(Filters.and(
                    Filters.eq("appName", Mongo.APPLICATION), Filters.exists("transaction.timeActiveMicros"))));
    private static final Logger log = LoggerFactory.getLogger(AbandonedTransactions.class);

    private final MongoDatabase admin;
    private final Map<Progress, Deadline> abandonedAt = new ConcurrentHashMap<>();

    /** A session's transaction, by the time that it has worked on each shard. */
    private record Progress(BsonValue session, Set<BsonValue> worked) {}

    AbandonedTransactions(MongoDatabase admin) {
        this.admin = admin;
    }

    void look() {
        Set<Progress> open = open();
        abandonedAt.keySet().retainAll(open);
        for (Progress transaction : open) {
            if (abandonedAt
                    .computeIfAbsent(transaction, first -> Deadline.in(SILENCE))
                    .passed()) {
                log.warn("Ending a MongoDB transaction that its instance seems to have abandoned");
                admin.runCommand(new Document("killSessions", List.of(new BsonDocument("id", transaction.session()))));
            }
        }
    }

    private Set<Progress> open() {
        try {
            return admin.aggregate(OPEN, BsonDocument.class).into(new ArrayList<>()).stream()
                    .collect(groupingBy(
                            part -> part.getDocument("lsid").getBinary("id"),
                            mapping(
                                    part -> (BsonValue)
                                            part.getDocument("transaction").getNumber("timeActiveMicros"),
                                    toSet())))
                    .entrySet()
                    .stream()
                    .map(session -> new Progress(session.getKey(), session.getValue()))
                    .collect(toSet());
        } catch (MongoCommandException refused) {
            throw refused.getErrorCode() != UNAUTHORIZED
                    ? refused
                    : new Outage(
                            "MongoDB's user lacks the inprog privilege, so a vanished instance keeps its locks for a minute",
                            refused);
        }
    }
}
