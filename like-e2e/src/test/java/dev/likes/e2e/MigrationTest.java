package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Database;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Redis;
import dev.likes.testkit.Servers;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The moves of docs/migrating.md, made with scripts/likes while a consumer watches. */
@Tag("long")
class MigrationTest {

    private final Redis redis = Servers.shared().redis();

    @TempDir
    private Path directory;

    private record Run(int exitCode, String output) {}

    @Test
    void aMoveFromMySqlToMongoDbKeepsEveryTimeAndNeverShowsAPartialCount() throws IOException {
        var mysql = new Deployment(redis, "mysql");
        var mongo = new Deployment(redis, "mongodb");
        Path first = directory.resolve("first.csv");
        Path last = directory.resolve("last.csv");
        try (var events = new CountEvents(mysql.rabbit(), "#")) {
            try (var old = mysql.launch(Application.QUICK);
                    var quiet = mongo.launch(
                            Application.QUICK, "likes.types.article.events=none", "likes.types.comment.events=none")) {
                var live = new LikeHttp(old.url());
                live.importCsv(
                                "article",
                                IntStream.range(0, 12_000)
                                        .mapToObj(i -> (1 + i % 2) + "," + (i + 1) + "," + (1_700_000_000_000L + i))
                                        .collect(joining("\n", "biz_id,user_id,liked_at\n3,1,\n", "")))
                        .ok();
                eventually(() -> assertThat(events.column("article")).isEqualTo(Map.of(1L, 6000L, 2L, 6000L, 3L, 1L)));
                assertThat(likes(old, "export", "article", first.toString()).exitCode())
                        .isZero();
                assertThat(likes(quiet, "import", "article", first.toString()).output())
                        .startsWith("{\"added\":12001,");

                // The site goes on meanwhile.
                live.like("article", 1, 20_000);
                live.unlike("article", 3, 1);
                live.unlike("article", 2, 2);
                live.like("article", 2, 2);
                likes(old, "export", "article", last.toString());
                assertThat(likes(
                                        quiet,
                                        "import",
                                        "article",
                                        catchUp(first, last).toString())
                                .output())
                        .startsWith("{\"added\":2,\"removed\":2,");
                assertThat(likes(quiet, "export", "article").output()).isEqualTo(Files.readString(last));
                checkExitCodes(quiet, mongo.database());
            }
            int before = events.entries("article").size();
            try (var moved = mongo.launch(Application.QUICK)) {
                assertThat(likes(moved, "republish", "article")).isEqualTo(new Run(0, "{\"items\":3}\n"));
                new LikeHttp(moved.url()).like("article", 2, 30_000);
                assertThat(likes(moved, "flush").exitCode()).isZero();
                eventually(() -> assertThat(events.column("article")).isEqualTo(Map.of(1L, 6001L, 2L, 6001L, 3L, 0L)));
            }
            assertThat(events.entries("article").stream()
                            .skip(before)
                            .map(entry -> entry.get("bizId").stringValue() + "=" + entry.get("likedTimes")))
                    .as("every count that the new store announced")
                    .containsExactlyInAnyOrder("1=6001", "2=6000", "3=0", "2=6001");
            assertThat(events.entries("article").subList(0, before).stream()
                            .filter(entry -> entry.get("bizId").asLong() == 1)
                            .map(entry -> entry.get("likedTimes").longValue())
                            .toList())
                    .as("no count of the import into the new store came between")
                    .isSorted();
        }
    }

    private void checkExitCodes(Application service, Database database) throws IOException {
        assertThat(likes(service, "status").output()).contains("\"bizType\":\"article\"");
        assertThat(likes(service, "verify", "video").exitCode()).isEqualTo(1);
        assertThat(likes(service, "verify").exitCode()).isEqualTo(2);
        assertThat(likes(
                                service,
                                "import",
                                "article",
                                Files.writeString(directory.resolve("bad.csv"), "biz_id,user_id\nx,1")
                                        .toString())
                        .exitCode())
                .isEqualTo(3);
        database.setCount("article", 1, 5);
        assertThat(Stream.of(
                                likes(service, "verify", "article"),
                                likes(service, "verify", "article", "--repair"),
                                likes(service, "verify", "article"))
                        .map(Run::exitCode))
                .containsExactly(3, 0, 0);
    }

    /** Runs the commands that the docs give for a catch-up file. */
    private Path catchUp(Path before, Path after) throws IOException {
        Files.copy(before, directory.resolve("before.csv"));
        Files.copy(after, directory.resolve("after.csv"));
        assertThat(run(new ProcessBuilder("bash", "-ec", Docs.block("migrating.md", "sh", "comm -23"))
                                .directory(directory.toFile()))
                        .exitCode())
                .isZero();
        return directory.resolve("catch-up.csv");
    }

    private static Run likes(Application service, String... arguments) {
        var command = new ProcessBuilder(Stream.concat(
                        Stream.of(Path.of(System.getProperty("likes.root"), "scripts", "likes")
                                .toString()),
                        Stream.of(arguments))
                .toList());
        command.environment().putAll(Map.of("LIKES_URL", service.url(), "LIKES_ADMIN_TOKEN", Deployment.ADMIN_TOKEN));
        return run(command);
    }

    private static Run run(ProcessBuilder command) {
        return Waiting.unchecked(() -> {
            Process process =
                    command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.waitFor(), output);
        });
    }
}
