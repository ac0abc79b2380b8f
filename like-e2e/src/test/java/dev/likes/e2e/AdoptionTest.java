package dev.likes.e2e;

import static dev.likes.e2e.Shop.block;
import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Ports;
import dev.likes.testkit.Servers;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** New applications that follow docs/integrating.md. scripts/try-adoption installs like-api and runs this. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AdoptionTest {

    private static final String SHOP_TOKEN = "the-named-client-of-the-shop";

    private final Deployment deployment = new Deployment();

    @AutoClose
    private final Application first = launchInstance();

    @AutoClose
    private final Application second = launchInstance();

    private final LikeHttp likes = new LikeHttp(first.url());

    /** Each shop has two articles of its own. The second's id is one that a double cannot hold. */
    private long oldArticle = 0;

    private long newArticle = 9007199254740993L;
    private MySqlDatabase table;
    private int starts;

    @BeforeEach
    void createTheShopsTable() {
        oldArticle++;
        newArticle += 2;
        table = Servers.shared().mysql().database(shopName());
        table.execute(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, updated_at TIMESTAMP DEFAULT NOW() ON UPDATE NOW())",
                "INSERT INTO article (id) VALUES (" + oldArticle + "), (" + newArticle + ")",
                block("sql", "ALTER TABLE"));
        likes.likeAll("article", oldArticle, 1, 3);
        likes.flush();
    }

    @Test
    void theStepsTakeFifteenLinesAtMost() {
        String steps =
                block("java", "@OnLikeCounts") + block("java", "likes.liked(") + block("yaml", "likes.client.token");
        assertThat(steps.lines().filter(line -> !line.isBlank())).hasSizeLessThanOrEqualTo(15);
    }

    @ParameterizedTest(name = "Spring Boot {0} with {1}")
    @CsvSource({
        "4.2.0, webmvc jdbc actuator",
        "4.2.0, webmvc jdbc actuator rabbitmq",
        "3.5.16, web jdbc actuator",
        "2.7.2, web jdbc actuator"
    })
    void anApplicationWithoutSpringCloudLikesAndKeepsItsColumn(String boot, String starters, @TempDir Path project)
            throws Exception {
        Path jar = new Shop(boot, starters).buildIn(project);
        try (var shop = start(jar, Map.of("likes.client.url", first.url()))) {
            assertLikesAndKeepsItsColumn(shop.http());
        }
        assertThatThrownBy(() -> start(jar, Map.of("likes.client.url", "lb://like-service")))
                .hasMessageContainingAll("likes.client.url", "spring-cloud-starter-openfeign")
                .hasMessageNotContaining("\tat ");
    }

    @ParameterizedTest(name = "Spring Boot {0}, Spring Cloud {2}, Sentinel {3}")
    @CsvSource({
        "4.2.0, webmvc, 2026.0.0,",
        "3.5.16, web, 2025.0.0,",
        "3.5.16, web, 2025.0.0, 2025.0.0.0",
        "2.7.18, web, 2021.0.9,",
        "2.7.2, web, 2021.0.3,",
        "2.7.2, web, 2021.0.3, 2021.0.1.0"
    })
    void anApplicationWithSpringCloudLikesThroughBothInstancesAndKeepsItsColumn(
            String boot, String web, String cloud, String sentinel, @TempDir Path project) throws Exception {
        Shop source = new Shop(boot, web + " jdbc actuator").withSpringCloud(cloud, first.url(), second.url());
        Path jar = (sentinel == null ? source : source.withSentinel(sentinel)).buildIn(project);
        List<Double> before = writesOfEachInstance();
        try (var shop = start(jar, Map.of())) {
            assertLikesAndKeepsItsColumn(shop.http());
        }
        List<Double> after = writesOfEachInstance();
        assertThat(after.get(0)).as("the first instance's writes").isGreaterThan(before.get(0));
        assertThat(after.get(1)).as("the second instance's writes").isGreaterThan(before.get(1));

        if (sentinel == null) {
            try (var shop = start(jar, Map.of("likes.client.url", first.url()))) {
                assertThat(like(shop.http(), "article", 20))
                        .as("with an http URL")
                        .isEqualTo("count 5");
            }
        }
    }

    private void assertLikesAndKeepsItsColumn(Http shop) {
        likes.operator().post("/admin/v1/republish/article").ok();
        assertThat(Stream.of(7, 8, 9, 10).map(user -> like(shop, "article", user)))
                .containsExactly("count 1", "count 2", "count 3", "count 4");
        assertThat(shop.get("/liked?userId=7&articleIds=" + oldArticle + "," + newArticle)
                        .text())
                .isEqualTo("[" + newArticle + "]");
        assertThat(like(shop, "video", 7)).isEqualTo("UnknownBizType");
        String user = "auth0|{5f/7c}%41";
        assertThat(shop.post("/visit?page=" + URLEncoder.encode("/中文 {a}%41+;?", UTF_8) + "&user="
                                + URLEncoder.encode(user, UTF_8))
                        .text())
                .isEqualTo(user + " 1");
        likes.flush();
        eventually(() -> assertThat(table.numbers("SELECT id, like_count FROM article"))
                .isEqualTo(Map.of(oldArticle, 3L, newArticle, 4L)));
    }

    private String like(Http shop, String type, int user) {
        return shop.post("/like?type=" + type + "&id=" + newArticle + "&userId=" + user)
                .text();
    }

    private List<Double> writesOfEachInstance() {
        return Stream.of(first, second)
                .map(instance -> new LikeHttp(instance.url()).metric("likes_writes_total"))
                .toList();
    }

    private Application start(Path jar, Map<String, String> changes) {
        Map<String, String> settings = new HashMap<>(table.settings());
        settings.putAll(deployment.rabbit().settings());
        settings.put("spring.application.name", shopName().replace('_', '-'));
        settings.put("LIKES_SERVICE_TOKEN", SHOP_TOKEN);
        settings.put("management.endpoint.health.probes.enabled", "true");
        settings.putAll(changes);
        starts++;
        return Servers.shared()
                .application(
                        shopName() + "-" + starts,
                        jar,
                        Ports.free(),
                        settings,
                        "-XX:TieredStopAtLevel=1",
                        "-Dcsp.sentinel.log.dir=" + jar.getParent(),
                        "-Duser.home=" + jar.getParent());
    }

    private String shopName() {
        return deployment.keyPrefix() + "_shop_" + oldArticle;
    }

    private Application launchInstance() {
        return deployment.launch(
                Application.QUICK,
                "likes.types.page.ids=text",
                "likes.auth.user-ids=text",
                "likes.auth.clients.shop.token=" + SHOP_TOKEN,
                "likes.auth.clients.shop.may=read,write,remove");
    }
}
