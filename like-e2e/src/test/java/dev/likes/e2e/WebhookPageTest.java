package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the settings and the Node.js receiver of {@code docs/webhooks.md}. */
class WebhookPageTest {

    private static final String PAGE = "webhooks.md";

    /** Its neighbour is the same number in JavaScript. */
    private static final long ARTICLE = 1_871_000_000_000_000_001L;

    private static final String SQL = """
            const database = new (require('node:sqlite').DatabaseSync)('shop.db', { timeout: 30000 });
            const sql = require('node:fs').readFileSync(0, 'utf8');
            if (sql.startsWith('SELECT')) console.log(Object.values(database.prepare(sql).get()).join());
            else database.exec(sql);
            """;

    @Test
    void theReceiverKeepsItsColumnAndTakesNoOldOrUnsignedCount(@TempDir Path directory) throws IOException {
        int port = Ports.free();
        var receiver = new Http("http://" + Ports.HOST + ":" + port);
        Shell bare = Shell.withNode(directory).with("PORT", port);
        String secret = bare.succeed("echo whsec_$(openssl rand -base64 32)").strip();
        Shell shell = bare.with("SHOP_WEBHOOK_SECRET", secret);

        Files.writeString(directory.resolve("sql.cjs"), SQL);
        Files.writeString(directory.resolve("receiver.mjs"), Docs.block(PAGE, "js", "standardwebhooks"));
        Path settings = Files.writeString(
                directory.resolve("webhook.yml"),
                Docs.block(PAGE, "yaml", "webhooks").replace("https://shop.example.com", receiver.baseUrl()));
        sql(
                shell,
                "CREATE TABLE article (id BIGINT PRIMARY KEY); INSERT INTO article VALUES (%s), (%s);"
                        .formatted(ARTICLE, ARTICLE + 1));
        sql(shell, Docs.block(PAGE, "sql", "like_version"));

        Process node = shell.builder(List.of("sh", "-c", "exec node receiver.mjs"))
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("receiver.log").toFile())
                .start();
        try (Application instance = new Deployment()
                .launch(
                        Application.QUICK,
                        "spring.config.additional-location=" + settings,
                        "SHOP_WEBHOOK_SECRET=" + secret)) {
            until("the receiver to listen", () -> Ports.answers(port));
            var service = new LikeHttp(instance.url());
            service.likeAll("article", ARTICLE, 1, 3);
            service.like("article", ARTICLE + 1, 1);
            service.flush();
            service.unlike("article", ARTICLE, 1);
            service.flush();
            eventually(() -> assertThat(column(shell)).isEqualTo("2,1"));

            String old = event(1);
            assertThat(post(receiver, old, signature(shell, old))).isEqualTo(204);
            assertThat(post(receiver, event(9_000_000_000_000_000L), signature(shell, old)))
                    .isEqualTo(401);
            assertThat(column(shell)).isEqualTo("2,1");
        } finally {
            node.destroy();
        }
    }

    private static String event(long version) {
        return "[{\"bizType\":\"article\",\"bizId\":\"%s\",\"likedTimes\":99,\"version\":%s}]"
                .formatted(ARTICLE, version);
    }

    private record Signature(long timestamp, String value) {}

    private static Signature signature(Shell shell, String body) {
        long now = Instant.now().getEpochSecond();
        return new Signature(
                now, shell.with("BODY", body).with("NOW", now).succeed("""
                node -p "new (require('standardwebhooks').Webhook)(process.env.SHOP_WEBHOOK_SECRET)
                  .sign('test', new Date(process.env.NOW * 1000), process.env.BODY)"
                """).strip());
    }

    private static int post(Http receiver, String body, Signature signature) {
        return receiver.with("webhook-id", "test")
                .with("webhook-timestamp", signature.timestamp())
                .with("webhook-signature", signature.value())
                .sendJson("POST", "/like-counts", body)
                .status();
    }

    private static String column(Shell shell) {
        return sql(shell, "SELECT group_concat(like_count ORDER BY id) FROM article");
    }

    private static String sql(Shell shell, String statements) {
        return shell.succeed("node sql.cjs <<'END'\n" + statements + "\nEND\n").strip();
    }
}
