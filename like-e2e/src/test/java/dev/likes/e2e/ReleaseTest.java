package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Release;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A released service leaves likes at every stage of their way, and today's jar takes them on. */
@Tag("long")
@ParameterizedClass(name = "{0} on {1}")
@MethodSource("releasesAndStores")
class ReleaseTest {

    private static final String[] SETTINGS = {
        "likes.types.article.partitions=2",
        "likes.types.comment.durability=write-through",
        "likes.types.comment.events=per-change"
    };

    // The demo's articles, named for where the release leaves their likes.
    private static final long ONLY_IN_STORE = 1;
    private static final long IN_BROKER = 2;
    private static final long IN_OUTBOX = 3;
    private static final long UNFLUSHED = 4;

    private final Release release;
    private final Deployment deployment;
    private final MySqlDatabase site;
    private final List<Application> running = new ArrayList<>();
    private final Map<Long, Long> articles =
            new HashMap<>(Map.of(ONLY_IN_STORE, 1500L, IN_BROKER, 19L, IN_OUTBOX, 30L, UNFLUSHED, 40L));
    private Application released;
    private long leftInOutbox;

    ReleaseTest(Release release, String store) {
        this.release = release;
        this.deployment = new Deployment(Servers.shared().redis(), store);
        this.site = Servers.shared().mysql().database(deployment.keyPrefix() + "_demo");
    }

    static Stream<Arguments> releasesAndStores() {
        List<Release> all = Release.all();
        return all.stream()
                .skip(Boolean.getBoolean("test.last-release") ? all.size() - 1 : 0)
                .flatMap(release -> storesOf(release).map(store -> Arguments.of(release, store)));
    }

    private static Stream<String> storesOf(Release release) {
        return release.version().equals("1.0.0")
                ? Stream.of("mysql", "mongodb")
                : Stream.of("mysql", "mongodb", "postgresql");
    }

    /** The broker stays down, so that the outbox keeps its rows until today's jar is there. */
    @BeforeEach
    void leaveLikesAtEveryStage() {
        released = keep(deployment.launch(release, SETTINGS));
        var old = new LikeHttp(released.url());
        deployment.launchDemo(release, site, released.url()).close();

        old.likeAll("article", ONLY_IN_STORE, 1, 1500);
        old.flush();
        deployment.redis().empty();
        old.likeAll("article", IN_BROKER, 1, 20);
        old.flush();
        eventually(() -> assertThat(outboxDepth(old)).isZero());
        assertThat(deployment.rabbit().depth(deployment.keyPrefix() + ".like-counts.article"))
                .isPositive();

        deployment.rabbit().stop();
        old.likeAll("article", IN_OUTBOX, 1, 30);
        old.likeAll("comment", 1, 1, 5);
        old.flush();
        leftInOutbox = outboxDepth(old);
        assertThat(leftInOutbox).isPositive();

        old.likeAll("article", UNFLUSHED, 1, 40);
        old.unlike("article", IN_BROKER, 20);
        assertThat(old.report("article").get("unflushed").longValue()).isEqualTo(41);
    }

    @AfterEach
    void stop() {
        deployment.rabbit().start();
        running.forEach(Application::close);
    }

    @Test
    void todaysServiceAndConsumerFinishWhatAKilledReleaseLeft() {
        String likers = "/api/v1/likes/article/" + ONLY_IN_STORE + "/users?limit=100";
        var old = new LikeHttp(released.url());
        String secondPage =
                likers + "&cursor=" + old.service().get(likers).ok().get("next").stringValue();
        var before = old.service().get(secondPage).ok();

        released.kill();

        LikeHttp today = launchToday();
        assertThat(today.counts("article", articles.keySet())).isEqualTo(articles);
        assertThat(today.service().get(secondPage).ok())
                .as("a cursor of the release")
                .isEqualTo(before);
        articles.keySet()
                .forEach(item -> assertThat(
                                today.like("article", item, 1).get("changed").booleanValue())
                        .as("a repeated like of " + item)
                        .isFalse());
        assertThat(outboxDepth(today)).as("the release's rows, as the broker's").isGreaterThanOrEqualTo(leftInOutbox);
        deployment.rabbit().start();
        keep(deployment.launchDemo(site, today.anonymous().baseUrl()));
        // Nothing has changed these two counts since, so only the release's rows can have brought them.
        eventually(() ->
                assertThat(site.numbers("SELECT id, like_count FROM article")).containsEntry(IN_OUTBOX, 30L));
        eventually(() ->
                assertThat(site.numbers("SELECT id, like_count FROM comment")).containsEntry(1L, 5L));
        assertEverywhere(List.of(today));
        eventually(() -> assertThat(outboxDepth(today)).isZero());
    }

    @Test
    void todaysServiceAndTheReleaseRunSideBySideForAReleasedConsumer() {
        LikeHttp today = launchToday();
        List<LikeHttp> both = List.of(today, new LikeHttp(released.url()));
        deployment.rabbit().start();
        Application consumer =
                keep(deployment.launchDemo(release, site, today.anonymous().baseUrl()));
        assertThat(likedByUser35(consumer)).containsExactlyInAnyOrder(ONLY_IN_STORE, UNFLUSHED);
        likeThroughBoth(both, 10_000);
        assertEverywhere(both);

        // Each recovers for the other, and the release still starts on what today's jar has migrated.
        deployment.redis().empty();
        likeThroughBoth(both, 20_000);
        released.stop();
        released.start();
        likeThroughBoth(both, 30_000);
        assertEverywhere(both);

        released.stop();
        assertEverywhere(List.of(today));
    }

    @Test
    void aTypeThatTheReleaseFilledBecomesTextAndKeepsEveryLike() {
        released.kill();
        LikeHttp today = launchToday("likes.types.article.ids=text", "likes.auth.user-ids=text");
        deployment.rabbit().start();
        keep(deployment.launchDemo(site, today.anonymous().baseUrl()));
        assertEverywhere(List.of(today));
        List<String> before = exportOf(today);
        assertThat(before).hasSize(1 + 1500 + 19 + 30 + 40);

        var text = new TextHttp(today, "article");
        Map<String, String> added = Map.of("1", "007", "01", "7", "/posts/中文", "auth0|7");
        added.forEach((item, user) -> text.setByBody(item, user, true).ok());
        today.flush();
        deployment.redis().empty();

        eventually(
                () -> assertThat(text.counts(added.keySet())).isEqualTo(Map.of("1", 1501L, "01", 1L, "/posts/中文", 1L)));
        assertThat(text.setByBody("1", "7", true).ok().get("changed").booleanValue())
                .isFalse();
        List<String> after = exportOf(today);
        assertThat(after).containsAll(before).hasSize(before.size() + added.size());
        added.forEach((item, user) -> assertThat(after).anyMatch(row -> row.startsWith(item + "," + user + ",")));
    }

    @Test
    void aTypeThatTheReleaseFilledGetsReactionsAndTheReleasedConsumerStillWorks() {
        released.kill();
        LikeHttp today = launchToday("likes.types.article.reactions=up,down", "likes.types.comment.reactions=up,down");
        deployment.rabbit().start();
        Application consumer =
                keep(deployment.launchDemo(release, site, today.anonymous().baseUrl()));
        assertEverywhere(List.of(today));

        // A like of the release is an up vote, so a down vote takes its place.
        var votes = new TextHttp(today, "article");
        assertThat(votes.react(Long.toString(UNFLUSHED), "35", "down", true)
                        .ok()
                        .get("counts"))
                .hasToString("{\"up\":39,\"down\":1}");
        articles.put(UNFLUSHED, 39L);
        new TextHttp(today, "comment").react("1", "35", "down", true).ok();
        assertEverywhere(List.of(today));
        assertThat(likedByUser35(consumer)).containsExactly(ONLY_IN_STORE);
        assertThat(deployment.database().records("article:down")).isEqualTo(Map.of(UNFLUSHED, Set.of(35L)));
    }

    /** What the released client is told. */
    private static List<Long> likedByUser35(Application consumer) {
        return consumer.http()
                .with("X-Demo-User", 35)
                .get("/api/articles")
                .ok()
                .valueStream()
                .filter(article -> article.get("liked").booleanValue())
                .map(article -> article.get("id").asLong())
                .toList();
    }

    private static List<String> exportOf(LikeHttp instance) {
        return instance.operator()
                .get("/admin/v1/export/article")
                .text()
                .lines()
                .toList();
    }

    /** Each like goes through one instance and is seen at once by the other, while both flush. */
    private void likeThroughBoth(List<LikeHttp> both, long firstUser) {
        inParallel(200, 4, i -> {
            long item = 1L + i / 2 % 4;
            eventually(() -> both.get(i % 2).like("article", item, firstUser + i));
            eventually(() -> both.get(1 - i % 2).count("article", item));
            assertThat(both.get(1 - i % 2)
                            .status("article", item, firstUser + i)
                            .liked())
                    .isTrue();
            if (i % 25 == 0) {
                eventually(both.get(i % 2)::flush);
            }
            return i;
        });
        articles.replaceAll((item, count) -> count + 50);
    }

    private void assertEverywhere(List<LikeHttp> instances) {
        instances.get(0).flush();
        Map.of("article", articles, "comment", Map.of(1L, 5L)).forEach((type, counts) -> {
            for (LikeHttp instance : instances) {
                assertThat(instance.counts(type, counts.keySet())).isEqualTo(counts);
                assertThat(instance.operator()
                                .post("/admin/v1/verify/" + type)
                                .ok()
                                .get("mismatches")
                                .longValue())
                        .isZero();
            }
            assertThat(deployment.database().counts(type)).isEqualTo(counts);
            deployment
                    .database()
                    .records(type)
                    .forEach((item, users) -> assertThat((long) users.size()).isEqualTo(counts.get(item)));
            eventually(() -> assertThat(site.numbers("SELECT id, like_count FROM " + type))
                    .as("the column")
                    .containsAllEntriesOf(counts));
        });
    }

    private LikeHttp launchToday(String... changes) {
        String[] settings =
                Stream.concat(Stream.of(SETTINGS), Stream.of(changes)).toArray(String[]::new);
        return new LikeHttp(keep(deployment.launch(Application.QUICK, settings)).url());
    }

    private Application keep(Application application) {
        running.add(application);
        return application;
    }

    private static long outboxDepth(LikeHttp instance) {
        return instance.report().at("/outbox/depth").longValue();
    }
}
