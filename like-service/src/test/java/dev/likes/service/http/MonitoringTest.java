package dev.likes.service.http;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MonitoringTest {

    @AutoClose
    private final Site site = new Site();

    @Test
    void requestsAreTimedByTemplateAndEveryMetricOfTheDashboardAndTheAlertsExists() throws IOException {
        Instance service = site.start();
        service.like("article", 1, 1);
        service.count("article", 1);
        service.flush();
        service.anonymous().get("/no/such/page");
        service.anonymous().send("PUT", "/api/v1/likes/article/1");
        List<String> used = Pattern.compile("\\b(likes|http|jvm|process)_\\w+")
                .matcher(Files.readString(Checkout.path("deploy/alerts.yml"))
                        + Files.readString(Checkout.path("deploy/dashboard.json")))
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(used).contains("http_server_requests_seconds_bucket", "likes_store_up");

        eventually(() -> {
            String scrape = service.operator().get("/actuator/prometheus").text();
            assertThat(scrape.lines().map(line -> line.split("[{ ]", -1)[0])).containsAll(used);
            assertThat(scrape)
                    .contains(
                            "http_server_requests_seconds_count{error=\"none\",exception=\"none\",method=\"PUT\",outcome=\"SUCCESS\",status=\"200\",uri=\"/api/v1/likes/{bizType}/{bizId}\"} 1\n")
                    .contains(
                            "status=\"401\",uri=\"/api/v1/likes/{bizType}/{bizId}\"",
                            "uri=\"/admin/v1/flush\",le=\"0.005\"",
                            "uri=\"NOT_FOUND\"")
                    .doesNotContain("/no/such");
        });
    }

    @Test
    void aManagementPortTakesAllOfTheActuatorAndNothingElse() {
        int port = Ports.free();
        Instance service = site.start("management.server.port=" + port, "management.server.address=" + Ports.HOST);
        var management = new Http("http://" + Ports.HOST + ":" + port);
        Http operator = management.with("X-Admin-Token", Deployment.ADMIN_TOKEN);

        eventually(() -> management.get("/actuator/health/readiness").ok());
        assertThat(operator.get("/actuator/prometheus").text()).contains("likes_store_up 1");
        assertThat(management.get("/actuator/prometheus").status()).isEqualTo(401);
        Stream.of("/admin/v1/status", "/api/v1/likes/article?bizIds=1", "/console")
                .forEach(
                        path -> assertThat(operator.get(path).status()).as(path).isEqualTo(404));
        Stream.of("/actuator/prometheus", "/actuator/health")
                .forEach(path -> assertThat(service.operator().get(path).status())
                        .as(path)
                        .isEqualTo(404));
        assertThat(service.like("article", 1, 1).get("count").longValue()).isEqualTo(1);
    }
}
