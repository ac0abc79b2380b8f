package dev.likes.service.feeds.live;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Site;
import dev.likes.testkit.LiveStream;
import dev.likes.testkit.TextHttp;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LiveTest {

    private static final String[] TYPES = {
        "likes.types.article.partitions=2",
        "likes.types.comment.reactions=up,down",
        "likes.types.comment.durability=write-through",
        "likes.types.page.ids=text",
        "likes.types.order.access=services",
        "likes.types.news.flush-interval=1s"
    };

    @AutoClose
    private final Site site = new Site();

    private final Instance writer = site.start(TYPES);
    private final Instance service = site.start(Stream.concat(
                    Stream.of(TYPES),
                    Stream.of(
                            "likes.live.max-connections=3",
                            "server.http2.enabled=true",
                            "likes.cors.allowed-origins=*"))
            .toArray(String[]::new));

    @AfterEach
    void streamsThatWereClosedGiveTheirPlacesBack() {
        eventually(() -> assertThat(service.report().get("streams").intValue()).isZero());
    }

    @Test
    @Behaviour
    void theFirstEventHasEveryItemAndLaterOnesThoseThatChanged() {
        writer.like("article", 1, 1);
        try (var stream = LiveStream.open(service.anonymous(), "article", List.of("1", "2", "3", "1"))) {
            eventually(() -> assertThat(stream.events()).hasSize(1));
            writer.like("article", 2, 7);
            eventually(() -> assertThat(stream.events())
                    .extracting(JsonNode::toString)
                    .containsExactly(
                            "{\"items\":[{\"bizId\":\"1\",\"count\":1},{\"bizId\":\"2\",\"count\":0},{\"bizId\":\"3\",\"count\":0}]}",
                            "{\"items\":[{\"bizId\":\"2\",\"count\":1}]}"));
        }
    }

    @Test
    @Behaviour
    void manyChangesComeInAtMostTwoEventsASecondAndASwitchShowsWhole() {
        long start = System.nanoTime();
        try (var stream = LiveStream.open(service.anonymous(), "comment", List.of("1"))) {
            for (int i = 0; i < 60; i++) {
                new TextHttp(writer, "comment")
                        .react("1", "1", i % 2 == 0 ? "up" : "down", true)
                        .ok();
            }
            eventually(() -> assertThat(stream.latest().get("1"))
                    .hasToString("{\"bizId\":\"1\",\"count\":0,\"counts\":{\"up\":0,\"down\":1}}"));
            assertThat(stream.events())
                    .hasSizeLessThanOrEqualTo(
                            1 + (int) (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) / 500))
                    .allMatch(event -> event.at("/items/0/counts")
                                    .valueStream()
                                    .mapToLong(JsonNode::longValue)
                                    .sum()
                            <= 1);
        }
    }

    @Test
    void aCountThatRedisLostIsSentAgainAsTheStoreHasIt() {
        String page = "/posts/中文 \"1\"";
        var pages = new TextHttp(writer, "page");
        pages.setByBody(page, "1", true).ok();
        writer.flush();
        try (var stream = LiveStream.open(service.anonymous(), "page", List.of(page))) {
            pages.setByBody(page, "2", true).ok();
            until(
                    "the second like",
                    () -> stream.latest().containsKey(page)
                            && stream.latest().get(page).get("count").intValue() == 2);
            site.redis().empty();
            eventually(() -> assertThat(stream.latest().get(page).get("count").intValue())
                    .isOne());
        }
    }

    @Test
    void withTheStoreAwayAColdItemDoesNotStopTheCountsOfWarmOnes() {
        try (var stream = LiveStream.open(service.anonymous(), "news", List.of("7", "8"))) {
            until("the first event", () -> !stream.events().isEmpty());
            writer.like("news", 7, 1);
            until("the first like", () -> stream.latest().get("7").get("count").intValue() == 1);
            site.deployment.store().pause();
            try {
                String counts = site.keys("{news:0}:*:counts").get(0);
                site.redis().holderOf(counts).call(redis -> redis.zrem(counts, "8"));
                // A gap makes the stream read every item again.
                String meta = counts.replaceFirst("\\d+:counts", "meta");
                site.redis().holderOf(meta).call(redis -> redis.hincrby(meta, "accepted", 1));
                until(
                        "the outage to be met",
                        () -> service.problems().stream().anyMatch(problem -> problem.startsWith("store")));
                writer.like("news", 7, 2);
                eventually(
                        () -> assertThat(stream.latest().get("7").get("count").intValue())
                                .isEqualTo(2));
            } finally {
                site.deployment.store().resume();
            }
        }
    }

    @Test
    void oneStreamTooManyIsRefusedUntilAnotherEnds() {
        List<LiveStream> streams = Stream.generate(() -> LiveStream.open(service.anonymous(), "article", List.of("9")))
                .limit(3)
                .toList();
        assertThat(streams).extracting(LiveStream::status).containsOnly(200);
        assertProblem(
                service.anonymous().get("/api/v1/live/article?bizIds=9"),
                503,
                "too-many-streams",
                "likes.live.max-connections");
        streams.forEach(LiveStream::close);
    }

    @Test
    void badRequestsAreRefusedWithTheLimit() {
        String many = LongStream.rangeClosed(1, 201).mapToObj(Long::toString).collect(joining(","));
        assertProblem(service.anonymous().get("/api/v1/live/article"), 400, "invalid-request", "200");
        assertProblem(service.anonymous().get("/api/v1/live/article?bizIds=" + many), 400, "too-many-ids", "200");
        assertProblem(service.anonymous().get("/api/v1/live/article?bizIds=x"), 400, "invalid-id");
        assertProblem(service.anonymous().get("/api/v1/live/order?bizIds=1"), 401, "unauthenticated");
        assertProblem(
                service.anonymous().sendJson("GET", "/api/v1/live/article?bizIds=1", "{}"),
                400,
                "invalid-request",
                "body");
    }

    @Test
    void aStreamAlsoRunsOverHttp2() throws Exception {
        var client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_2).build();
        client.send(
                HttpRequest.newBuilder(URI.create(service.anonymous().baseUrl() + "/actuator/health"))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
        var request = HttpRequest.newBuilder(
                        URI.create(service.anonymous().baseUrl() + "/api/v1/live/article?bizIds=22"))
                .header("Origin", "https://example.com")
                .build();
        var reply = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
        assertThat(reply.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertThat(reply.headers().firstValue("Access-Control-Allow-Origin")).contains("*");
        try (var lines = new BufferedReader(new InputStreamReader(reply.body(), UTF_8))) {
            writer.like("article", 22, 1);
            assertThat(CompletableFuture.supplyAsync(
                            () -> lines.lines().anyMatch(line -> line.contains("\"count\":1"))))
                    .succeedsWithin(Duration.ofSeconds(60))
                    .isEqualTo(true);
        }
    }

    @Test
    void aReaderThatStopsReadingIsNotQueuedForAndThenGetsTheLatestCounts() throws IOException {
        List<String> pages =
                IntStream.range(0, 25).mapToObj(i -> i + "x".repeat(500)).toList();

        try (var socket = new Socket();
                var beside = LiveStream.open(service.anonymous(), "page", pages)) {
            socket.setReceiveBufferSize(2048);
            socket.setSoTimeout(60_000);
            socket.connect(new InetSocketAddress(
                    InetAddress.getLoopbackAddress(),
                    URI.create(service.anonymous().baseUrl()).getPort()));
            socket.getOutputStream()
                    .write(("GET /api/v1/live/page?bizIds=" + String.join(",", pages)
                                    + " HTTP/1.1\r\nHost: likes\r\n\r\n")
                            .getBytes(UTF_8));
            // Each round is an event of 13 KB. The kernel takes about 128 KB.
            int rounds = 16;
            for (int user = 1; user <= rounds; user++) {
                int count = user;
                writer.importCsv(
                                "page",
                                pages.stream()
                                        .map(page -> page + "," + count + "\n")
                                        .collect(joining("", "biz_id,user_id\n", "")))
                        .ok();
                until(
                        "an event",
                        () -> beside.latest().values().stream()
                                        .filter(item -> item.get("count").intValue() == count)
                                        .count()
                                == pages.size());
            }
            var reader = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            int earlierEvents = 0;
            String line;
            while ((line = reader.readLine()) != null && !line.contains("\"count\":" + rounds)) {
                earlierEvents += line.startsWith("data:") ? 1 : 0;
            }
            assertThat(line).as("an event with the latest counts").isNotNull();
            assertThat(earlierEvents).isBetween(1, rounds - 3);
        }
    }

    @Test
    void aCleanShutdownEndsItsStreams() {
        Instance leaving = site.start(TYPES);
        try (var stream = LiveStream.open(leaving.anonymous(), "article", List.of("1"));
                var log = new LogLines()) {
            until("the first event", () -> !stream.events().isEmpty());
            leaving.close();
            until("the end", stream::ended);
            assertThat(log.matching("Graceful shutdown"))
                    .anyMatch(line -> line.contains("complete"))
                    .noneMatch(line -> line.contains("aborted"));
        }
    }

    @Test
    void aTypeWithATimerOfItsOwnIsAnnouncedWithoutWaitingForTheOthers() {
        writer.like("article", 33, 1);
        writer.like("news", 1, 1);
        eventually(() -> assertThat(site.events.column("news")).containsEntry(1L, 1L));
        assertThat(site.database().has("article", 33, 1)).isFalse();
    }
}
