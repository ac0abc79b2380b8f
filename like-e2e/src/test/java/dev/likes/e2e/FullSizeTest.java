package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Database;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sizes that the docs claim, in a heap of 256 MB. It prints its measurements; it asserts nothing about speed. */
@Tag("long")
class FullSizeTest {

    private static final List<String> SMALL_HEAP = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");
    private static final long SNOWFLAKE = 1_871_000_000_000_000_000L;

    private final RedisServer redis = Servers.shared().redisServer();
    private final Deployment deployment = new Deployment(redis, Deployment.storeUnderTest());

    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource({"number, number", "text, uuid"})
    void aMillionLikesOnOneItemFitElevenMegabytesLeaveWhenIdleAndArePurgedThroughACrash(
            String itemKind, String userKind) {
        String item = itemKind.equals("text") ? "https://example.com/posts/a-million-likes" : Long.toString(SNOWFLAKE);
        IntFunction<Object> user = userKind.equals("uuid")
                ? row -> UUID.nameUUIDFromBytes(Integer.toString(row).getBytes(UTF_8))
                : row -> SNOWFLAKE + row * 4_194_304L;
        String itemIds = "likes.types.article.ids=" + itemKind;
        String userIds = "likes.auth.user-ids=" + userKind;
        redis.empty();
        try (var service = deployment.launch(SMALL_HEAP, itemIds, userIds)) {
            new LikeHttp(service.url())
                    .importCsv("article", csv(1_000_000, row -> item + "," + user.apply(row)))
                    .ok();
            // A journal keeps its last two seconds for the followers.
            eventually(() -> assertThat(redis.keys("*:journal"))
                    .allMatch(journal -> redis.call(commands -> commands.xlen(journal)) <= 1));
        }
        List<String> keys = redis.keys("*");
        long bytes = redis.call(
                commands -> keys.stream().mapToLong(commands::memoryUsage).sum());
        LongSummaryStatistics sizes = redis.call(commands -> keys.stream()
                .filter(key -> key.contains(":p:"))
                .mapToLong(commands::scard)
                .summaryStatistics());
        long usedWhileResident = usedMemory();
        assertThat(sizes.getSum()).as("members, with a marker in each Set").isEqualTo(1_000_000 + sizes.getCount());
        assertThat(sizes.getMax()).isLessThanOrEqualTo(512);

        try (var service = deployment.launch(SMALL_HEAP, itemIds, userIds, "likes.cache.idle=1s")) {
            eventually(() -> assertThat(redis.keys("*"))
                    .allMatch(key -> key.matches(".*:(meta|journal|instances:[^:]+|users:[^:]+)")));
            long freed = usedWhileResident - usedMemory();
            System.out.printf(
                    "MEASURED 1,000,000 likes with %s users: %,d bytes by MEMORY USAGE, %,d freed by eviction; %,d Sets, the largest of %d%n",
                    userKind, bytes, freed, sizes.getCount(), sizes.getMax());
            assertThat(Math.max(bytes, freed)).isLessThanOrEqualTo(11_000_000);

            try (var events = new CountEvents(deployment.rabbit(), "#")) {
                removeThroughACrash(service, "/api/v1/likes/article/" + TextHttp.encode(item) + "/users", 1_000_000);
                assertThat(deployment.database().counts("article").values())
                        .as("a purge forgets a text id, and its count with it")
                        .containsExactlyElementsOf(itemKind.equals("text") ? List.of() : List.of(0L));

                assertThat(new TextHttp(new LikeHttp(service.url()), "article").counts(List.of(item)))
                        .isEqualTo(Map.of(item, 0L));
                eventually(() -> assertThat(events.column("article", id -> id)).containsEntry(item, 0L));
            }
        }
        assertThat(deployment.database().records("article")).isEmpty();
    }

    @Test
    void aUserWithAHundredThousandLikesIsErasedThroughACrash() {
        try (var service = deployment.launch(SMALL_HEAP, "likes.cache.max-items=50000");
                var events = new CountEvents(deployment.rabbit(), "#")) {
            new LikeHttp(service.url())
                    .importCsv("article", csv(200_000, row -> (SNOWFLAKE + row / 2) + "," + (7 + row % 2)))
                    .ok();
            removeThroughACrash(service, "/api/v1/users/7/likes", 100_000);
            assertThat(Set.copyOf(deployment.database().records("article").values()))
                    .containsExactly(Set.of(8L));
            Map<Long, Long> counts = deployment.database().counts("article");
            assertThat(counts).hasSize(100_000);
            assertThat(Set.copyOf(counts.values())).containsExactly(1L);
            assertThat(new LikeHttp(service.url())
                            .counts("article", counts.keySet())
                            .equals(counts))
                    .isTrue();
            eventually(() -> assertThat(events.column("article").equals(counts)).isTrue());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {500_000, 5_000_000})
    void shuffledRowsImportAndExportWithinTheBudgetBesideLiveLikes(int rows) throws IOException {
        int[] order = IntStream.range(0, rows).toArray();
        var random = new Random(1);
        for (int i = rows - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int kept = order[i];
            order[i] = order[other];
            order[other] = kept;
        }
        // Ten likes on each item, by users from a million.
        IntFunction<String> row = i -> (SNOWFLAKE + order[i] / 10) + "," + (SNOWFLAKE + order[i] * 7919L % 1_000_000)
                + "," + Instant.ofEpochSecond(1_600_000_000L + i);
        HttpRequest.BodyPublisher file = csv("biz_id,user_id,liked_at", rows, row);

        try (var service = deployment.launch(SMALL_HEAP, "likes.cache.max-items=50000")) {
            var http = new LikeHttp(service.url());
            long start = System.nanoTime();
            var importing = CompletableFuture.supplyAsync(
                    () -> http.importCsv("article", file).ok());
            long mostResident = 0;
            long liveLikes = 0;
            while (!importing.isDone()) {
                http.like("article", 1, ++liveLikes);
                mostResident = Math.max(
                        mostResident,
                        http.report("article").get("residentItems").longValue());
                Waiting.pause(Duration.ofMillis(100));
            }
            assertThat(importing.join().get("added").longValue()).isEqualTo(rows);
            long imported = System.nanoTime();
            Path export = http.operator()
                    .exchange(
                            "GET",
                            "/admin/v1/export/article",
                            HttpRequest.BodyPublishers.noBody(),
                            HttpResponse.BodyHandlers.ofFile(directory.resolve("export.csv")))
                    .body();
            System.out.printf(
                    "MEASURED %,d rows: import %.1f s, export %.1f s, at most %,d items resident, %,d live likes%n",
                    rows, (imported - start) / 1e9, (System.nanoTime() - imported) / 1e9, mostResident, liveLikes);

            assertThat(mostResident).isLessThanOrEqualTo(50_000);
            assertThat(http.count("article", 1)).isEqualTo(liveLikes);
            try (Stream<String> lines = Files.lines(export)) {
                LongSummaryStatistics exported = lines.skip(1)
                        .filter(line -> !line.startsWith("1,"))
                        .mapToLong(String::hashCode)
                        .summaryStatistics();
                assertThat(exported.getCount()).isEqualTo(rows);
                assertThat(exported.getSum())
                        .as("a checksum of the rows")
                        .isEqualTo(IntStream.range(0, rows)
                                .mapToObj(row)
                                .mapToLong(String::hashCode)
                                .sum());
            }
        }
    }

    @Test
    void aCrawlerOfAMillionColdIdsStaysWithinTheBudget() {
        try (var service = deployment.launch(SMALL_HEAP, "likes.cache.max-items=10000")) {
            var http = new LikeHttp(service.url());
            List<Long> resident = inParallel(1000, 4, page -> {
                assertThat(http.statuses(
                                http.as(7),
                                "article",
                                LongStream.range(0, 1000)
                                        .mapToObj(i -> SNOWFLAKE + page * 1000L + i)
                                        .toList()))
                        .hasSize(1000);
                return http.report("article").get("residentItems").longValue();
            });
            assertThat(Collections.max(resident)).isBetween(1L, 10_000L);
        }
    }

    /** {@code -Dtest.likes=20000000} gives the size in the docs. */
    @Test
    void aHugeColdItemIsAnsweredFromAFewHundredRows() {
        long likes = Long.getLong("test.likes", 1_000_000);
        try (var service = deployment.launch(SMALL_HEAP)) {
            Database database = deployment.database();
            database.insertRecords("article", 1, LongStream.rangeClosed(1, likes));
            database.setCount("article", 1, likes);
            var http = new LikeHttp(service.url());
            long before = database.rowsRead();
            assertThat(http.status("article", 1, 4242)).isEqualTo(new LikeHttp.Status(true, likes));
            long between = database.rowsRead();
            assertThat(http.like("article", 1, likes + 1).get("count").longValue())
                    .isEqualTo(likes + 1);
            long after = database.rowsRead();
            System.out.printf(
                    "MEASURED a cold item of %,d likes: a status query read %d rows, a like %d%n",
                    likes, between - before, after - between);
            assertThat(List.of(between - before, after - between))
                    .allSatisfy(rows -> assertThat(rows).isBetween(1L, 1999L));
        }
    }

    /** The service takes the job up again by itself, so the repeated call may only wait for that. */
    private void removeThroughACrash(Application service, String path, long likes) {
        var http = new LikeHttp(service.url());
        http.flush();
        long staying = storedLikes() - likes;
        var first = CompletableFuture.supplyAsync(() -> http.service().send("DELETE", path));
        Waiting.until(
                "a third of the removal",
                () -> http.report().at("/operations/0/done").asLong(0) > likes / 3);
        service.kill();
        assertThatThrownBy(first::join).hasCauseInstanceOf(UncheckedIOException.class);
        long left = storedLikes() - staying;
        assertThat(left).isBetween(1L, likes - 1);

        service.start();
        long start = System.nanoTime();
        long removed = http.service().send("DELETE", path).ok().get("removed").longValue();
        System.out.printf(
                "MEASURED removal of %,d likes: the %,d left after the crash took %.1f s%n",
                likes, left, (System.nanoTime() - start) / 1e9);
        assertThat(removed).isBetween(0L, left);
        assertThat(storedLikes()).isEqualTo(staying);
    }

    private long storedLikes() {
        return deployment.database().counts("article").values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Without buffers, and without the scripts' garbage, which Redis 8 counts until Lua collects it. */
    private long usedMemory() {
        return Long.parseLong(redis.info("used_memory"))
                - Long.parseLong(redis.info("mem_clients_normal"))
                - Long.parseLong(redis.info("mem_aof_buffer"))
                - Long.parseLong(redis.info("used_memory_vm_eval"));
    }

    private HttpRequest.BodyPublisher csv(int rows, IntFunction<String> row) {
        return csv("biz_id,user_id", rows, row);
    }

    private HttpRequest.BodyPublisher csv(String header, int rows, IntFunction<String> row) {
        Iterable<String> lines =
                () -> Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row))
                        .iterator();
        return Waiting.unchecked(
                () -> HttpRequest.BodyPublishers.ofFile(Files.write(directory.resolve("import.csv"), lines)));
    }
}
