package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The steps of docs/operations.md for a restore, with a consumer's real table. */
class RestoreTest {

    private static final String PAGE = "operations.md";

    @Test
    void erasedUsersStayErasedAndEveryColumnIsRight(@TempDir Path directory) throws IOException {
        var deployment = new Deployment();
        MySqlDatabase shop = Servers.shared().mysql().database(deployment.keyPrefix() + "_shop");
        try (var events = new CountEvents(deployment.rabbit(), "article.#");
                var service = deployment.launch(Application.QUICK)) {
            var likes = new LikeHttp(service.url());
            likes.likeAll("article", 1, 7, 9);
            likes.likeAll("article", 2, 8, 9);
            likes.flush();
            Runnable restore = deployment.database().backUp();
            Shell shell = Shell.ofOperator(directory, service);
            shell.succeed("scripts/likes erase-user 7");
            Files.writeString(directory.resolve("erased-users.txt"), "7\n");
            likes.like("article", 3, 8);
            likes.flush();
            eventually(() -> assertThat(events.column("article")).containsKey(3L));

            service.stop();
            restore.run();
            service.start();
            shell.succeed(Docs.block(PAGE, "sh", "erase-user"));
            long firstVersion = new JsonMapper()
                    .readTree(shell.succeed(Docs.block(PAGE, "sh", "republish")))
                    .get("firstVersion")
                    .longValue();

            eventually(() ->
                    assertThat(likes.report().at("/outbox/depth").longValue()).isZero());
            shop.execute("CREATE TABLE article (id BIGINT, like_count BIGINT, like_version BIGINT)");
            events.newest("article")
                    .forEach((id, entry) -> shop.execute("INSERT INTO article VALUES (%s, %s, %s)"
                            .formatted(id, entry.get("likedTimes"), entry.get("version"))));
            shop.execute(Docs.block(PAGE, "sql", "firstVersion").replace(":firstVersion", Long.toString(firstVersion)));
            assertThat(shop.numbers("SELECT id, like_count FROM article")).isEqualTo(Map.of(1L, 2L, 2L, 2L, 3L, 0L));
            assertThat(likes.status("article", 1, 7).liked()).isFalse();
        }
    }
}
