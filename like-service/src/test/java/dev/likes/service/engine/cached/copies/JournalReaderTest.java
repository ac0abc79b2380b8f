package dev.likes.service.engine.cached.copies;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.model.Checkpoint;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp.Status;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import io.lettuce.core.Range;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XAddArgs;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One instance writes, and the other answers from its copies. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JournalReaderTest {
    private static final String ANSWERS = "likes_local_answers_total";
    private static final String RESTARTS = "likes_local_restarts_total";
    private static final String VOTES = "likes.types.comment.reactions=up,down";

    private final RedisServer redis = Servers.shared().secondRedis();

    @AutoClose
    private final Site site = new Site(new Deployment(redis, Deployment.storeUnderTest()));

    private final Instance writer = site.start(VOTES, "likes.cache.local-size=0");
    private final Instance reader = site.start(VOTES, "likes.cache.local-size=64KB");
    private long item;

    @BeforeEach
    void copyAnItem() {
        item = Site.newId();
        writer.like("article", item, 1);
        readUntilCopied("article", item, 1);
    }

    @Test
    void aCopyFollowsTheOtherInstancesChangesAndAFlushThatItHasKeptUpWith() {
        double answers = reader.metric(ANSWERS);
        writer.like("article", item, 2);
        assertThat(reader.status("article", item, 2)).isEqualTo(new Status(true, 2));
        writer.flush();
        writer.unlike("article", item, 1);
        assertThat(reader.status("article", item, 1)).isEqualTo(new Status(false, 1));
        assertThat(reader.metric(ANSWERS)).isEqualTo(answers + 2);
    }

    @Test
    void aQueryThatCopiesWouldHardlyHelpWithGoesToRedisWhole() {
        writer.like("article", item, 2);
        List<Long> others = Site.newIds(19);
        double answers = reader.metric(ANSWERS);

        assertThat(reader.counts(
                        "article",
                        Stream.concat(Stream.of(item), others.stream()).toList()))
                .containsEntry(item, 2L);
        assertThat(reader.metric(ANSWERS)).isEqualTo(answers);

        assertThat(reader.count("article", item)).isEqualTo(2);
        assertThat(reader.metric(ANSWERS)).as("the copy has been kept").isEqualTo(answers + 1);
    }

    @Test
    void aSwitchShowsWhole() {
        var votes = new TextHttp(writer, "comment");
        votes.react("" + item, "1", "up", true).ok();
        readUntilCopied("comment", item, 1);
        double answers = reader.metric(ANSWERS);

        votes.react("" + item, "1", "down", true).ok();

        JsonNode status =
                new TextHttp(reader, "comment").status("" + item, "1").ok().at("/items/0");
        assertThat(status.get("counts")).hasToString("{\"up\":0,\"down\":1}");
        assertThat(status.get("mine")).hasToString("[\"down\"]");
        assertThat(reader.metric(ANSWERS)).isEqualTo(answers + 1);
    }

    @Test
    void changesThatAFlushHasTrimmedUnseenDropTheCopies() {
        double restarts = reader.metric(RESTARTS);
        writer.like("article", item, 2);
        flushAndTrim();
        assertThat(reader.status("article", item, 2)).isEqualTo(new Status(true, 2));
        assertThat(reader.metric(RESTARTS)).isEqualTo(restarts + 1);
    }

    @Test
    void aFlushLeavesItsNewestEntriesForTheFollowers() {
        writer.like("article", item, 2);
        writer.flush();
        assertThat(writer.report("article").get("unflushed").longValue()).isZero();
        // They stay for two seconds, which a slow machine may have used up.
        Instant written =
                Instant.ofEpochMilli(Checkpoint.parse(lastEntry().getId()).millis());
        assertThat(lastEntry().getBody().get("changes").startsWith(item + " 2 ")
                        || written.plusSeconds(2).isBefore(Instant.now()))
                .isTrue();
        eventually(() -> assertThat(entries())
                .singleElement()
                .satisfies(entry -> assertThat(entry.getBody()).containsEntry("changes", "")));
    }

    @Test
    void aPurgeLeavesTheOtherInstanceItsCopies() {
        // A try that outlasts the two seconds for which entries stay proves nothing, and is made again.
        eventually(() -> {
            long purged = Site.newId();
            writer.like("article", purged, 1);
            readUntilCopied("article", item, 1);
            double restarts = reader.metric(RESTARTS);
            writer.service()
                    .send("DELETE", "/api/v1/likes/article/" + purged + "/users")
                    .ok();

            assertThat(reader.status("article", item, 1)).isEqualTo(new Status(true, 1));
            assertThat(reader.metric(RESTARTS)).isEqualTo(restarts);
        });
    }

    @Test
    void aLikeThatRedisLostIsGoneFromTheCopiesToo() {
        redis.empty();
        assertThat(reader.status("article", item, 1)).isEqualTo(new Status(false, 0));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aSkippedJournalEntryIsNoticed(long seed) {
        LongStream.rangeClosed(2, 9).forEach(user -> writer.like("article", item, user));
        List<StreamMessage<String, String>> entries = entries();
        String skipped =
                entries.get(entries.size() - 8 + new Random(seed).nextInt(8)).getId();
        redis.call(commands -> commands.xdel(journal(), skipped));

        LongStream.rangeClosed(2, 9)
                .forEach(
                        user -> assertThat(reader.status("article", item, user)).isEqualTo(new Status(true, 9)));
        redis.empty();
    }

    /** So the checks here do see the copies, and would see a follower that drops a change. */
    @Test
    void aJournalThatHidesAChangeGivesAStaleAnswer() {
        likeAndRewriteItsEntry(Site.newNumber() + " 2 +u");

        assertThat(reader.status("article", item, 2)).isEqualTo(new Status(false, 1));
        assertThat(writer.status("article", item, 2)).isEqualTo(new Status(true, 2));
        redis.empty();
    }

    @Test
    void anEntryOfANewerReleaseDropsTheCopiesAndFailsNoStatus() {
        likeAndRewriteItsEntry(item + " 2 +u;z=1");

        assertThat(reader.status("article", item, 2)).isEqualTo(new Status(true, 2));
        redis.empty();
    }

    @Test
    void withRedisAwayACopyIsNotUsed() {
        redis.pause();
        try {
            Site.assertProblem(reader.as(1).get("/api/v1/likes/article?bizIds=" + item), 503, "redis-unavailable");
        } finally {
            redis.resume();
        }
        eventually(() -> assertThat(reader.status("article", item, 1)).isEqualTo(new Status(true, 1)));
    }

    @Test
    void theCopiesStayWithinTheirBoundAndAreOffAtZero() {
        List<Long> items = Site.newIds(1000);
        for (int round = 0; round < 12; round++) {
            assertThat(reader.counts("article", items).values()).containsOnly(0L);
            writer.status("article", item, 1);
        }
        assertThat(reader.metric("likes_local_size_bytes")).isBetween(32 * 1024.0, 64 * 1024.0);
        assertThat(writer.metric(ANSWERS) + writer.metric("likes_local_size_bytes"))
                .isZero();
    }

    /** One that polled would have seen the like in the seconds before it was trimmed. */
    @Test
    void anIdleInstanceDoesNotFollow() {
        double restarts = reader.metric(RESTARTS);
        writer.like("article", item, 2);
        flushAndTrim();

        assertThat(reader.count("article", item)).isEqualTo(2);
        assertThat(reader.metric(RESTARTS)).as("the like was trimmed unseen").isEqualTo(restarts + 1);
    }

    private void readUntilCopied(String type, long bizId, long user) {
        until("a copy to answer", () -> {
            IntStream.range(0, 6).forEach(i -> reader.status(type, bizId, user));
            double before = reader.metric(ANSWERS);
            reader.status(type, bizId, user);
            return reader.metric(ANSWERS) > before;
        });
    }

    private void likeAndRewriteItsEntry(String changes) {
        writer.like("article", item, 2);
        String id = lastEntry().getId();
        redis.call(commands -> {
            commands.del(journal());
            return commands.xadd(journal(), new XAddArgs().id(id), "n", "1", "changes", changes);
        });
    }

    private void flushAndTrim() {
        writer.flush();
        until(
                "the trim",
                () -> entries().size() == 1
                        && lastEntry().getBody().get("changes").isEmpty());
    }

    private StreamMessage<String, String> lastEntry() {
        List<StreamMessage<String, String>> entries = entries();
        return entries.get(entries.size() - 1);
    }

    private String journal() {
        return site.deployment.keyPrefix() + ":{article:0}:journal";
    }

    private List<StreamMessage<String, String>> entries() {
        return redis.call(commands -> commands.xrange(journal(), Range.create("-", "+")));
    }
}
