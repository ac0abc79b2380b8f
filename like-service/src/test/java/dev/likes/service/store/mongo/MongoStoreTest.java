package dev.likes.service.store.mongo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.MongoServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only MongoDB does. It runs in MongoDB's turn. */
@Tag("mongodb")
class MongoStoreTest {

    private final MongoServer mongo = Servers.shared().mongo();

    @AutoClose
    private final Site site = new Site(new Deployment(Servers.shared().redis(), "mongodb"));

    @Test
    void aStandaloneServerStopsStartUpWithTheWayOut() {
        try (MongoServer standalone = Servers.shared().standaloneMongo()) {
            assertThatThrownBy(() -> site.start("spring.mongodb.uri="
                            + standalone.database("likes").settings().get("spring.mongodb.uri")))
                    .hasStackTraceContaining("--replSet")
                    .hasStackTraceContaining("rs.initiate()");
        }
    }

    @Test
    void itsFormatIsRecordedAndANewerOneIsRefused() {
        site.start().close();
        assertThat(collection("like_store")
                        .updateOne(Filters.eq("format", 1), Updates.set("format", 2))
                        .getModifiedCount())
                .isEqualTo(1);
        assertThatThrownBy(site::start).hasStackTraceContaining("has format 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "failCommands: ['insert'], errorCode: 112",
                "failCommands: ['commitTransaction'], closeConnection: true",
                "failCommands: ['commitTransaction'], writeConcernError: {code: 64, errmsg: 'waiting for replication timed out'}"
            })
    void aTransientErrorOrAnUnknownCommitIsRetriedAndCountsOnce(String failure) {
        Instance service = site.start("likes.types.comment.events=none");
        service.likeAll("article", 1, 1, 10);
        long before = failPoint("{times: 3}", failure);
        service.flush();
        assertThat(failPoint("'off'", "") - before).as("failures").isEqualTo(3);
        site.assertEverywhere(service, "article", 1, 10);
        assertThat(site.events.entries("article")).hasSize(1);
    }

    @Test
    void theLockOfAVanishedInstanceIsTakenOver() {
        Instance service = site.start();
        service.like("article", 1, 1);
        try (var vanished = MongoClients.create(
                        site.database().settings().get("spring.mongodb.uri") + "&appName=" + Mongo.APPLICATION);
                ClientSession session = vanished.startSession()) {
            session.startTransaction();
            vanished.getDatabase(site.deployment.keyPrefix())
                    .getCollection("like_partition")
                    .updateMany(session, new Document(), Updates.inc("locks", 1L));
            site.assertEverywhere(service, "article", 1, 1);
        }
    }

    @Test
    void aSlowTransactionThatIsStillAtWorkKeepsItsLock() {
        Instance service = site.start();
        service.like("article", 1, 1);
        try (var slow = MongoClients.create(
                        site.database().settings().get("spring.mongodb.uri") + "&appName=" + Mongo.APPLICATION);
                ClientSession session = slow.startSession()) {
            session.startTransaction();
            Runnable work = () -> slow.getDatabase(site.deployment.keyPrefix())
                    .getCollection("like_partition")
                    .updateMany(session, new Document(), Updates.inc("locks", 1L));
            work.run();
            var flushed = CompletableFuture.runAsync(service::flush);
            for (int step = 0; step < 16; step++) {
                Waiting.pause(Duration.ofMillis(500));
                work.run();
            }
            assertThat(flushed).isNotDone();
            session.commitTransaction();
            flushed.join();
        }
        site.assertEverywhere(service, "article", 1, 1);
    }

    /** Sets the fail point, and returns how often it has struck so far. */
    private long failPoint(String mode, String data) {
        return mongo.admin(
                        Document.parse("{configureFailPoint: 'failCommand', mode: " + mode + ", data: {" + data + "}}"))
                .get("count", Number.class)
                .longValue();
    }

    private MongoCollection<Document> collection(String name) {
        return mongo.client().getDatabase(site.deployment.keyPrefix()).getCollection(name);
    }
}
