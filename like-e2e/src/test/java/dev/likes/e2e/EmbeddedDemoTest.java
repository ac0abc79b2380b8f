package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Checkout;
import dev.likes.testkit.Http;
import dev.likes.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo on a machine that has Java, Bash and nothing else. */
class EmbeddedDemoTest {

    @Test
    void itRunsOnSqliteAndKeepsTheSitesColumnsByAWebhook(@TempDir Path directory) throws IOException {
        int servicePort = Ports.free();
        int sitePort = Ports.free();
        Path log = directory.resolve("demo.log");
        Files.createSymbolicLink(directory.resolve("bash"), Path.of("/bin/bash"));
        var builder = new Shell(directory, Map.of("PATH", directory.toString()))
                .builder(List.of(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-Dlikes.root=" + Checkout.path(""),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Commands.class.getName(),
                        "demo",
                        "--data",
                        "data",
                        "--service-port",
                        "" + servicePort,
                        "--demo-port",
                        "" + sitePort));
        builder.environment().remove("LIKES_SERVERS");
        Process demo =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            eventually(() -> assertThat(log).content().contains("Starting like-service"));
            eventually(() -> assertThat(log).content().contains("Running on SQLite and a webhook", "The demo site"));
            var site = new Http("http://" + Ports.HOST + ":" + sitePort);
            new Http("http://" + Ports.HOST + ":" + servicePort)
                    .with("X-Service-Token", "demo-service-token")
                    .with("X-User-Id", 1)
                    .send("PUT", "/api/v1/likes/article/1")
                    .ok();

            eventually(() -> assertThat(
                            site.get("/api/articles/1").ok().get("likeCount").longValue())
                    .isEqualTo(42));
            eventually(
                    () -> assertThat(site.get("/api/articles/3/comments").ok().findValuesAsString("score"))
                            .containsExactly("9"));
            assertThat(site.with("X-Demo-User", 1)
                            .sendJson("POST", "/api/articles/3/comments", "{\"body\":\"Mine\"}")
                            .status())
                    .isEqualTo(201);
            assertThat(site.with("webhook-id", "1")
                            .with("webhook-timestamp", Instant.now().getEpochSecond())
                            .with("webhook-signature", "v1,AAAA")
                            .sendJson("POST", "/like-counts", "[]")
                            .status())
                    .isEqualTo(401);
        } finally {
            demo.destroy();
            demo.onExit().join();
        }
    }
}
