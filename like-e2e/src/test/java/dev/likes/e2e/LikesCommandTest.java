package dev.likes.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Ports;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code scripts/likes}, and the recipes of the docs that use it, under plain {@code sh}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LikesCommandTest {

    private final Deployment deployment = new Deployment();

    @AutoClose
    private final Application service = deployment.launch(
            Application.QUICK,
            "likes.types.article.events=none",
            "likes.types.post.events=merged",
            "likes.types.page.ids=text",
            "likes.types.poll.reactions=up,down",
            "likes.auth.user-ids=text");

    private final LikeHttp likes = new LikeHttp(service.url());
    private Path directory;
    private Shell shell;

    @BeforeEach
    void openTerminal(@TempDir Path temporary) {
        directory = temporary;
        shell = Shell.ofOperator(directory, service);
    }

    @Test
    void ownersAndBlocksAreImportedSetAndShown() throws IOException {
        assertThat(shell.succeed(new Recipes("rules.md").with("> items.csv")))
                .contains("{\"updated\":2,", "{\"updated\":1,");
        assertThat(Files.readAllLines(directory.resolve("items-now.csv"))).contains("42,9,open,", "43,,locked,");
        assertThat(Files.readAllLines(directory.resolve("banned-now.csv"))).containsExactly("user_id", "13");
        shell.succeed(
                "scripts/likes set-item post 42 --no-owner && scripts/likes set-item post 43 --state open && scripts/likes unblock 13");

        assertThat(shell.succeed(
                                "scripts/likes set-item page '/a \"b\"' --owner 'x\\y' --state locked && scripts/likes item page '/a \"b\"'")
                        .lines())
                .hasSize(2)
                .containsOnly("{\"bizId\":\"/a \\\"b\\\"\",\"owner\":\"x\\\\y\",\"state\":\"locked\"}");
        assertThat(shell.succeed("scripts/likes received 'x\\y'")).contains("{\"page\":{\"count\":0}}");
        assertThat(shell.succeed(
                                "scripts/likes block 'x\\y'; scripts/likes blocked 'x\\y'; scripts/likes unblock 'x\\y'")
                        .lines())
                .containsExactly("{\"blocked\":true}", "{\"blocked\":true}", "{\"blocked\":false}");
        likes.like("comment", 5, 5555);
        assertThat(shell.succeed("scripts/likes user-likes 5555")).contains("\"bizType\":\"comment\",\"bizId\":\"5\"");
    }

    @Test
    void everyRecipeForImportAndExportDoesWhatItsPageSays() throws IOException {
        var recipes = new Recipes("import.md");
        assertThat(shell.succeed(recipes.with("> likes.csv")).lines())
                .hasSize(2)
                .allMatch(report -> report.startsWith("{\"added\":2,"));
        assertThat(shell.succeed(recipes.with("> ratings.csv"))).contains("\"added\":1,", "[\"rating\"]");
        assertThat(shell.succeed(recipes.with("> votes.csv"))).contains("\"added\":2,");
        assertThat(deployment.database().records("poll")).isEqualTo(Map.of(5L, Set.of(8L)));
        assertThat(deployment.database().records("poll:down")).isEqualTo(Map.of(5L, Set.of(7L)));
        assertThat(shell.succeed(recipes.with("curl"))).contains("\"unchanged\":2,");

        assertThat(Files.readAllLines(directory.resolve("export.csv")))
                .containsExactlyInAnyOrder(
                        "biz_id,user_id,liked_at",
                        "31,1,2009-12-14T02:52:24Z",
                        "42,7,2025-01-12T14:08:20Z",
                        "42,8,2024-12-24T16:00:00Z");
        assertThat(recipes.unused()).isEmpty();
    }

    @Test
    void everyRecipeForMigratingDoesWhatItsPageSays() throws IOException {
        var recipes = new Recipes("migrating.md");
        moveFromATable(recipes);
        moveFromRedisSets(recipes);

        shell.with("OLD_LIKES_URL", service.url()).succeed(recipes.with("OLD_LIKES_URL"));
        assertThat(Files.readAllLines(directory.resolve("dump.csv"))).hasSize(1 + 300 + 6002);
        // The guide's type has its events off until its last step.
        likes.like("comment", 1, 1);
        assertThat(shell.succeed(recipes.with("republish").replace("article", "comment")))
                .contains("\"mismatches\":0");
        assertThat(recipes.unused()).isEmpty();
    }

    private void moveFromATable(Recipes recipes) throws IOException {
        MySqlDatabase shop = Servers.shared().mysql().database("shop");
        // A zone of MySQL's own tables, in which 02:30 came twice on 27 October 2024.
        shop.execute(
                "INSERT INTO mysql.time_zone VALUES (9999, 'N')",
                "INSERT INTO mysql.time_zone_name VALUES ('Daylight', 9999)",
                "INSERT INTO mysql.time_zone_transition_type VALUES (9999, 0, 3600, 0, 'CET'), (9999, 1, 7200, 1, 'CEST')",
                "INSERT INTO mysql.time_zone_transition VALUES (9999, 1711846800, 1), (9999, 1729990800, 0)",
                "SET time_zone = '+00:00'",
                "CREATE TABLE liked_record (biz_type TEXT, biz_id BIGINT, user_id BIGINT, create_time TIMESTAMP NULL)",
                "INSERT INTO liked_record VALUES ('video', 1, 999, NULL), ('article', 2, 1, '2024-10-27 00:30:00'),"
                        + " ('article', 2, 2, '2024-10-27 01:30:00'),"
                        + IntStream.rangeClosed(1, 298)
                                .mapToObj(user -> "('article', 1, " + user + ", NULL)")
                                .collect(joining(",")));
        Shell terminal = shell.withProgram(
                "mysql", Servers.shared().mysql().client() + " --init-command=\"SET time_zone = 'Daylight'\"");
        String dump = recipes.with("liked_record");
        String catchUp = recipes.with("catch-up article imported.csv dump.csv &&");

        terminal.succeed(dump + recipes.with("import article"));
        assertThat(shell.succeed("scripts/likes export article"))
                .contains("\n2,1,2024-10-27T00:30:00Z", "\n2,2,2024-10-27T01:30:00Z");

        shop.execute(
                "DELETE FROM liked_record WHERE user_id = 5",
                "INSERT INTO liked_record VALUES ('article', 1, 500, NOW())");
        assertThat(terminal.succeed(dump + recipes.with("--dry-run")))
                .startsWith("{\"before\":300,\"after\":300,\"added\":1,\"removed\":1,");
        assertThat(likers(1)).contains(5L).doesNotContain(500L);
        terminal.succeed(catchUp);
        assertThat(likers(1)).contains(500L).doesNotContain(5L);

        shop.execute("DROP TABLE liked_record");
        assertThat(terminal.run(dump + catchUp).errors()).contains("doesn't exist", "cannot read dump.csv");
        Shell.Run brokenOff = terminal.run("head -n 101 imported.csv > dump.csv\n" + catchUp);
        assertThat(brokenOff.exitCode()).isEqualTo(1);
        assertThat(brokenOff.errors()).contains("remove 200", "max-removals=200");
        assertThat(terminal.succeed(
                        "scripts/likes catch-up article imported.csv dump.csv --max-removals 200 --dry-run"))
                .contains("\"removed\":200");
        assertThat(deployment.database().counts("article")).isEqualTo(Map.of(1L, 298L, 2L, 2L));
        Files.delete(directory.resolve("dump.csv"));
    }

    private void moveFromRedisSets(Recipes recipes) {
        RedisServer redis = Servers.shared().redisServer();
        redis.call(commands -> List.of(
                commands.sadd(
                        "likes:set:biz:11",
                        IntStream.rangeClosed(1, 6000)
                                .mapToObj(Integer::toString)
                                .toArray(String[]::new)),
                commands.sadd("likes:set:biz:12", "7", "8"),
                commands.set("likes:set:biz:total", "6002")));
        String dump = recipes.with("SSCAN");
        Map.of("NOPERM", " --user blind --pass blind --no-auth-warning", "refused", " -p " + Ports.free())
                .forEach((error, options) -> {
                    redis.call(commands -> commands.aclSetuser(
                            "blind",
                            AclSetuserArgs.Builder.on()
                                    .addPassword("blind")
                                    .allKeys()
                                    .allCommands()
                                    .removeCommand(CommandType.SSCAN)));
                    Shell.Run failed = shell.withProgram("redis-cli", redis.client() + options)
                            .run(dump);
                    assertThat(failed.exitCode()).isNotZero();
                    assertThat(failed.errors()).contains(error);
                    assertThat(directory.resolve("dump.csv")).doesNotExist();
                });

        shell.withProgram("redis-cli", redis.client()).succeed(dump + recipes.with("import article"));
        assertThat(likers(11)).hasSize(6000);
        assertThat(likers(12)).containsOnly(7L, 8L);
    }

    @Test
    void textIdsAreImportedAndMergedAsTheyAreTyped() {
        String merged = shell.succeed("""
                printf '%s\\n' biz_id,user_id '/旧 100%?a#b,visitor/1' '/旧 100%?a#b,auth0|2' '-x,visitor/1' '-x,auth0|2' '-x,3' |
                  scripts/likes import page - > report.json
                scripts/likes merge-user visitor/1 'auth0|2'
                scripts/likes merge-item page '/旧 100%?a#b' '/新 "a\\b"'
                scripts/likes merge-item -- page -x '/新 "a\\b"'
                """);
        assertThat(merged.lines())
                .containsExactly(
                        "{\"moved\":0,\"dropped\":2}", "{\"moved\":1,\"dropped\":0}", "{\"moved\":1,\"dropped\":1}");
        Map<String, Long> counts = Map.of("/旧 100%?a#b", 2L, "-x", 2L, "/新 \"a\\b\"", 2L);
        assertThat(new TextHttp(likes, "page").counts(counts.keySet())).isEqualTo(counts);
    }

    @Test
    void exitCodesTellDoneFromRejectedRowsAndMismatches() {
        Shell.Run rejected = shell.run(
                "printf 'biz_id,user_id,liked_at\\n7,1,01/02/2025\\nx,1,\\n' | scripts/likes import comment - --date-order=day-first --zone +08:00");
        assertThat(rejected.exitCode()).isEqualTo(3);
        assertThat(rejected.output()).contains("\"added\":1,", "\"line\":3");
        assertThat(shell.succeed("scripts/likes flush; scripts/likes status; scripts/likes export comment"))
                .contains("\"bizType\":\"comment\"", "\n7,1,2025-01-31T16:00:00Z");

        deployment.database().setCount("comment", 7, 5);
        assertThat(shell.run("scripts/likes verify comment").exitCode()).isEqualTo(3);
        shell.succeed("scripts/likes verify comment --repair; scripts/likes verify comment");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            scripts/likes                                                | 2 | give a command
            scripts/likes like                                           | 2 | no command like
            scripts/likes verify                                         | 2 | wrong number
            scripts/likes verify ../flush                                | 2 | not a type's name
            scripts/likes flush --dry-run                                | 2 | not for flush
            scripts/likes import post - --dryrun                         | 2 | no option --dryrun
            scripts/likes import post - --zone                           | 2 | needs a value
            scripts/likes import post missing.csv                        | 2 | cannot read
            scripts/likes export post missing/out.csv                    | 2 | cannot write
            scripts/likes merge-user ann ann                             | 1 | HTTP 400
            LIKES_ADMIN_TOKEN= scripts/likes status                      | 2 | LIKES_ADMIN_TOKEN
            LIKES_ADMIN_TOKEN=wrong scripts/likes export post out.csv    | 1 | HTTP 401
            scripts/likes export video out.csv                           | 1 | unknown-biz-type
            scripts/likes import post - --zone 'Mars&dry-run=true'       | 1 | Mars&dry-run
            scripts/likes --url "http://127.0.0.1:$CLOSED_PORT" status   | 1 | did not finish
            """)
    void aCommandThatCannotBeDoneSaysWhyAndWritesNothing(String command, int exitCode, String cause) {
        Shell.Run run = shell.with("CLOSED_PORT", Ports.free()).run(command);
        assertThat(run.errors()).contains(cause);
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.output()).isEmpty();
        assertThat(directory.resolve("out.csv")).doesNotExist();
    }

    private Set<Long> likers(long item) {
        return deployment.database().records("article").get(item);
    }
}
