package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Ports;
import dev.likes.testkit.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A new application outside the checkout, made of the blocks of docs/integrating.md. scripts/try-adoption installs like-api and runs this. */
@Tag("long")
class AdoptionTest {

    /** The application as it was before it had likes, but for the one line of its feed. */
    private static final String APPLICATION = """
            package shop;
            import dev.likes.api.*;
            import java.util.*;
            import org.springframework.jdbc.core.JdbcTemplate;
            import org.springframework.stereotype.Component;
            import org.springframework.web.bind.annotation.*;

            @org.springframework.boot.autoconfigure.SpringBootApplication @RestController
            public class Shop {
                @org.springframework.beans.factory.annotation.Autowired LikeClient likes;
                public static void main(String[] args) { org.springframework.boot.SpringApplication.run(Shop.class, args); }
                @GetMapping("/liked") Set<Long> liked(@RequestParam long userId, @RequestParam List<Long> articleIds) {
                    %s
                    return liked;
                }
            }
            %s""";

    private static final String POM = """
            <project><modelVersion>4.0.0</modelVersion>
              <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>%s</version></parent>
              <groupId>shop</groupId><artifactId>shop</artifactId>
              <dependencies>%s
                <dependency><groupId>com.mysql</groupId><artifactId>mysql-connector-j</artifactId></dependency>%s
              </dependencies>
              <build><finalName>shop</finalName><plugins>
                <plugin><groupId>org.springframework.boot</groupId><artifactId>spring-boot-maven-plugin</artifactId></plugin>
              </plugins></build>
            </project>""";

    @ParameterizedTest(name = "Spring Boot {0}")
    @CsvSource({"4.2.0, webmvc jdbc actuator", "4.2.0, webmvc jdbc actuator rabbitmq", "3.5.16, web jdbc actuator"})
    void anApplicationThatFollowsTheDocsGetsCountsAndStatuses(String boot, String starters, @TempDir Path project)
            throws Exception {
        Path jar = build(project, boot, starters);
        var deployment = new Deployment();
        MySqlDatabase shop = Servers.shared().mysql().database(deployment.keyPrefix() + "_shop");
        shop.execute(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, updated_at TIMESTAMP DEFAULT NOW() ON UPDATE NOW())",
                "INSERT INTO article (id) VALUES (1), (9007199254740993)",
                block("sql", "ALTER TABLE"));
        Path serviceJar = Files.copy(Application.jarOf("like-service"), project.resolve("like-service.jar"));

        try (var service =
                Servers.shared().application(deployment.keyPrefix(), serviceJar, Ports.free(), deployment.settings())) {
            var likes = new LikeHttp(service.url());
            likes.likeAll("article", 1, 1, 3);
            likes.flush();
            Map<String, String> settings = new HashMap<>(shop.settings());
            settings.putAll(deployment.rabbit().settings());
            settings.putAll(Map.of(
                    "likes.client.url",
                    service.url(),
                    "LIKES_SERVICE_TOKEN",
                    Deployment.SERVICE_TOKEN,
                    "management.endpoint.health.probes.enabled",
                    "true"));
            try (var application =
                    Servers.shared().application(deployment.keyPrefix() + "-shop", jar, Ports.free(), settings)) {
                likes.operator().post("/admin/v1/republish/article").ok();
                likes.like("article", 9007199254740993L, 7);
                assertThat(application
                                .http()
                                .get("/liked?userId=7&articleIds=1,9007199254740993")
                                .text())
                        .isEqualTo("[9007199254740993]");
                likes.flush();
                eventually(() -> assertThat(shop.numbers("SELECT id, like_count FROM article"))
                        .isEqualTo(Map.of(1L, 3L, 9007199254740993L, 1L)));
            }
        }
    }

    private static Path build(Path project, String boot, String starters) throws Exception {
        String listener = block("java", "@OnLikeCounts");
        String question = block("java", "likes.liked(");
        String yaml = block("yaml", "likes.client");
        assertThat((listener + question + yaml).lines().filter(line -> !line.isBlank()))
                .hasSizeLessThanOrEqualTo(15);

        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/shop")).resolve("Shop.java"),
                APPLICATION.formatted(question, listener));
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/resources")).resolve("application.yml"),
                "spring.application.name: shop\n" + yaml);
        Files.writeString(
                project.resolve("pom.xml"),
                POM.formatted(
                        boot,
                        Stream.of(starters.split(" "))
                                .map(starter ->
                                        "<dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-"
                                                + starter + "</artifactId></dependency>")
                                .collect(joining()),
                        block("xml", "like-api")));
        Process maven = new ProcessBuilder("mvn", "-B", "-q", "package")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
        assertThat(maven.waitFor()).as(output).isZero();
        return project.resolve("target/shop.jar");
    }

    private static String block(String language, String text) {
        return Docs.block("integrating.md", language, text);
    }
}
