package dev.likes.service.store.sql;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Votes;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.Redis;
import dev.likes.testkit.SqliteDatabase;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

/** SQLite as a small site runs it: with nothing but a file and a type. */
class SqliteTest {

    @TempDir
    private Path folder;

    @Test
    void aFileAndATypeAreAllThatItNeedsAndASecondProcessIsRefused() throws IOException {
        Path file = folder.resolve("my likes?#%20.db");
        try (Instance service = start(file)) {
            service.like("article", 1, 7);
            assertThat(service.report().toString())
                    .contains("\"problems\":[]", "\"destinations\":[]", "\"store\":\"sqlite\",\"redis\":false");
            assertThatThrownBy(() -> start(file)).hasStackTraceContaining("Another like-service is using");
        }
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        try (Instance service = start(file, "likes.types.article.reactions=up,down")) {
            assertThat(new Votes(service, "article").give(1, 7, "down").get("counts"))
                    .hasToString("{\"up\":0,\"down\":1}");
        }
    }

    @Test
    void itIsNeverChosenSilentlyAndAWrongFileIsNamed() throws IOException {
        try (var log = new LogLines()) {
            assertThatThrownBy(() -> start(folder.resolve("a.db"), "likes.store=mysql"));
            assertThatThrownBy(
                    () -> start(folder.resolve("a.db"), "spring.datasource.url=jdbc:mysql://127.0.0.1:1/likes"));
            assertThatThrownBy(() -> start(folder.resolve("missing/a.db")));
            Path text = Files.writeString(folder.resolve("notes.txt"), "These are not likes.\n".repeat(99));
            assertThatThrownBy(() -> start(text));

            assertThat(log.matching("cannot start"))
                    .zipSatisfy(
                            List.of(
                                    "spring.datasource.url is missing",
                                    "spring.datasource.url is set",
                                    "likes.sqlite.file",
                                    "not a database"),
                            (line, words) -> assertThat(line).contains(words));
            assertThat(folder.resolve("a.db")).doesNotExist();
            assertThat(text).content().startsWith("These are not likes.");
        }
    }

    /** SQLite fails at its limit of pages just as it does at the disk's. */
    @Test
    void aFullDiskGives503AndLosesNothing() {
        Path file = folder.resolve("likes.db");
        Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
        try (Instance service = start(file, "spring.datasource.hikari.data-source-properties.max_page_count=60")) {
            List<Http.Reply> refusals = inParallel(8, 8, client -> {
                for (long user = 1L + client; ; user += 8) {
                    Http.Reply reply = service.trySet("article", 1, user, true);
                    if (reply.status() != 200) {
                        return reply;
                    }
                    acknowledged.add(user);
                }
            });

            refusals.forEach(reply -> assertProblem(reply, 503, "store-unavailable", "disk is full"));
            assertThat(service.count("article", 1))
                    .isEqualTo(acknowledged.size())
                    .isGreaterThan(100);
        }
        try (Instance service = start(file)) {
            assertThat(new SqliteDatabase(file).records("article").get(1L)).isEqualTo(acknowledged);
            assertThat(service.like("article", 1, 999_999).get("count").longValue())
                    .isEqualTo(acknowledged.size() + 1);
        }
    }

    @Test
    void aBackupThatIsTakenUnderLoadRestores() {
        Path copy = folder.resolve("copy.db");
        Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
        Set<Long> before;
        try (Instance service = start(folder.resolve("likes.db"))) {
            var done = new AtomicBoolean();
            var load = CompletableFuture.runAsync(() -> inParallel(8, 8, client -> {
                for (long user = 1L + client; !done.get(); user += 8) {
                    service.like("article", 1 + user % 50, user);
                    acknowledged.add(user);
                }
                return client;
            }));
            until("some likes", () -> acknowledged.size() > 1000);
            before = Set.copyOf(acknowledged);
            var reply = service.operator()
                    .exchange(
                            "GET",
                            "/admin/v1/backup",
                            HttpRequest.BodyPublishers.noBody(),
                            HttpResponse.BodyHandlers.ofFile(copy));
            done.set(true);
            load.join();
            assertThat(reply.statusCode()).isEqualTo(200);
            assertProblem(service.service().get("/admin/v1/backup"), 403, "forbidden");
        }
        try (Instance restored = start(copy)) {
            assertThat(new SqliteDatabase(copy)
                            .records("article").values().stream().flatMap(Set::stream))
                    .containsAll(before);
            assertThat(restored.operator().post("/admin/v1/verify/article").text())
                    .contains("\"items\":50,\"mismatches\":0");
            restored.like("article", 1, 999_999);
        }
    }

    @Test
    void anotherStoreHasNoBackupRoute() {
        try (Instance service = Instance.start(new Deployment(Redis.NONE, "mysql").settings(Deployment.NO_BROKER))) {
            assertProblem(service.operator().get("/admin/v1/backup"), 404, "not-found", "SQLite");
        }
    }

    /** A scan of 30,000 rows would take over 100,000 of SQLite's steps. */
    @Test
    void noRequestReadsThroughALargeItemUserOrType() throws SQLException {
        Path file = folder.resolve("likes.db");
        try (Instance service = start(
                file, "likes.types.article.ranking-windows=24h", "spring.datasource.hikari.maximum-pool-size=4")) {
            service.importCsv(
                            "article",
                            LongStream.rangeClosed(2, 30_000)
                                    .mapToObj(n -> "1," + n + "\n" + n + ",1\n")
                                    .collect(joining("", "biz_id,user_id\n", "")))
                    .ok();
            eventually(() ->
                    service.service().get("/api/v1/rankings/article?window=24h").ok());
            LongAdder steps = countSteps(service.bean(DataSource.class));
            for (String request : List.of(
                    "PUT /api/v1/likes/article/1",
                    "DELETE /api/v1/likes/article/1",
                    "DELETE /api/v1/likes/article/77",
                    "GET /api/v1/likes/article?bizIds=1,2,3&likers=3",
                    "GET /api/v1/likes/article/1/users",
                    "GET /api/v1/me/likes/article",
                    "GET /api/v1/users/1/likes",
                    "GET /api/v1/users/1/received",
                    "GET /api/v1/rankings/article",
                    "DELETE /api/v1/users/5/likes",
                    "DELETE /api/v1/likes/article/5/users")) {
                String[] words = request.split(" ", 2);
                steps.reset();
                (request.contains("/5/") ? service.service() : service.as(1))
                        .send(words[0], words[1])
                        .ok();
                // A purge reads a full step of rows twice, whatever its item has.
                assertThat(steps.sum()).as(request).isBetween(10L, request.endsWith("5/users") ? 60_000L : 20_000L);
            }
        }
    }

    private static LongAdder countSteps(DataSource pool) throws SQLException {
        var steps = new LongAdder();
        List<Connection> all =
                List.of(pool.getConnection(), pool.getConnection(), pool.getConnection(), pool.getConnection());
        for (Connection connection : all) {
            try (connection) {
                ProgressHandler.setHandler(connection.unwrap(SQLiteConnection.class), 10, new ProgressHandler() {
                    @Override
                    protected int progress() {
                        steps.add(10);
                        return 0;
                    }
                });
            }
        }
        return steps;
    }

    private static Instance start(Path file, String... changes) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "likes.store",
                "sqlite",
                "likes.sqlite.file",
                file.toString(),
                "likes.types.article.access",
                "public",
                "likes.rate-limit.writes-per-minute",
                "0",
                "likes.auth.service-tokens",
                Deployment.SERVICE_TOKEN,
                "likes.auth.admin-token",
                Deployment.ADMIN_TOKEN));
        Stream.of(changes).map(change -> change.split("=", 2)).forEach(change -> settings.put(change[0], change[1]));
        return Instance.start(settings);
    }
}
