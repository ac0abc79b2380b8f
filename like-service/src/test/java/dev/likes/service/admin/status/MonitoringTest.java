package dev.likes.service.admin.status;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.testkit.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Behaviour
@NeedsRedis
class MonitoringTest {

    @Test
    void theStatusAndTheMetricsFollowALikeOnItsWay() throws IOException {
        // No queue is bound, so the count is unroutable.
        try (Instance service =
                Instance.start(new Deployment().settings("likes.types.article.routing-key=nobody.listens"))) {
            service.likeAll("article", 1, 1, 3);
            service.like("article", 1, 3);
            service.unlike("article", 1, 3);
            JsonNode before = service.report("article");
            assertThat(before.get("unflushed").longValue()).isEqualTo(4);
            assertThat(before.get("oldestUnflushedSeconds").doubleValue()).isPositive();
            assertThat(before.get("residentItems").longValue()).isEqualTo(1);
            assertThat(before.get("lastError").isNull()).isTrue();
            assertThat(service.metric("likes_backlog_changes{type=\"article\"}"))
                    .isEqualTo(4);
            assertThat(Stream.of("liked", "unliked", "unchanged")
                            .map(result ->
                                    service.metric("likes_writes_total{result=\"" + result + "\",type=\"article\"")))
                    .containsExactly(3.0, 1.0, 1.0);
            assertThat(service.metric("likes_cache_misses_total{type=\"article\"}"))
                    .isPositive();

            service.flush();
            JsonNode after = service.report("article");
            assertThat(after.get("unflushed").longValue()).isZero();
            assertThat(Instant.parse(after.get("lastFlush").stringValue()))
                    .isAfter(Instant.parse(before.get("lastFlush").stringValue()));
            eventually(() ->
                    assertThat(service.report().get("outbox").toString()).contains("\"depth\":0", "\"unroutable\":1"));

            assertThat(service.anonymous().get("/actuator/prometheus").status()).isEqualTo(401);
            String metrics = service.operator().get("/actuator/prometheus").text();
            String rules = Files.readString(Path.of(System.getProperty("likes.root"), "deploy", "alerts.yml"));
            assertThat(Pattern.compile("likes_[a-z_]+").matcher(rules).results().map(MatchResult::group))
                    .as("the alert rules' metrics")
                    .isNotEmpty()
                    .allSatisfy(name -> assertThat(metrics).containsPattern("\n" + name + "[{ ]"));
        }
    }
}
