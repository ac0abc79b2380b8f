package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Redis;
import dev.likes.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The move between stores of docs/migrating.md, made with scripts/likes while a consumer watches. */
@Tag("long")
class MigrationTest {

    private final Redis redis = Servers.shared().redis();

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mongodb"})
    void aMoveFromMySqlKeepsEveryTimeAndNeverShowsAPartialCount(String store) throws IOException {
        var mysql = new Deployment(redis, "mysql");
        var target = new Deployment(redis, store);
        var recipes = new Recipes("migrating.md");
        String dump = recipes.with("OLD_LIKES_URL");
        Shell shell;
        try (var events = new CountEvents(mysql.rabbit(), "#")) {
            try (var old = mysql.launch(Application.QUICK);
                    var quiet = target.launch(
                            Application.QUICK, "likes.types.article.events=none", "likes.types.comment.events=none")) {
                shell = Shell.ofOperator(directory, quiet).with("OLD_LIKES_URL", old.url());
                var live = new LikeHttp(old.url());
                live.importCsv(
                                "article",
                                IntStream.range(0, 12_000)
                                        .mapToObj(i -> (1 + i % 2) + "," + (i + 1) + "," + (1_700_000_000_000L + i))
                                        .collect(joining("\n", "biz_id,user_id,liked_at\n3,1,\n", "")))
                        .ok();
                eventually(() -> assertThat(events.column("article")).isEqualTo(Map.of(1L, 6000L, 2L, 6000L, 3L, 1L)));
                assertThat(shell.succeed(dump + recipes.with("import article"))).startsWith("{\"added\":12001,");

                // The site goes on meanwhile.
                live.like("article", 1, 20_000);
                live.unlike("article", 3, 1);
                live.unlike("article", 2, 2);
                live.like("article", 2, 2);
                assertThat(shell.succeed(dump + recipes.with("catch-up article imported.csv dump.csv &&")))
                        .contains("\"added\":2,\"removed\":2,");
                assertThat(shell.succeed("scripts/likes export article"))
                        .isEqualTo(Files.readString(directory.resolve("imported.csv")));
            }
            int before = events.entries("article").size();
            try (var moved = target.launch(Application.QUICK)) {
                shell = shell.with("LIKES_URL", moved.url());
                assertThat(shell.succeed(recipes.with("republish"))).startsWith("{\"items\":3,");
                new LikeHttp(moved.url()).like("article", 2, 30_000);
                shell.succeed("scripts/likes flush");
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
}
