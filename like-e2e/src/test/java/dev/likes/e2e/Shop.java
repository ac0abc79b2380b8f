package dev.likes.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A new Maven project outside the checkout, made of the blocks of docs/integrating.md. */
final class Shop {

    /** The application as it was before it had likes, but for the one line of its feed, and two routes to try more. */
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
                @org.springframework.context.annotation.Bean static feign.RequestInterceptor relayUser() {
                    return request -> request.header("X-User-Id", "666");
                }
                @GetMapping("/liked") Set<Long> liked(@RequestParam long userId, @RequestParam List<Long> articleIds) {
                    %s
                    return liked;
                }
                @PostMapping("/like") String like(@RequestParam String type, @RequestParam long id, @RequestParam long userId) {
                    try { return "count " + likes.like(type, id, userId).count(); }
                    catch (LikeServiceException failure) { return failure.getClass().getSimpleName(); }
                }
                @PostMapping("/visit") String visit(@RequestParam String page, @RequestParam String user) {
                    likes.text().like("page", page, user);
                    var likers = likes.text().likersOf("page", page, PageQuery.first(9)).items();
                    return likers.get(0).userId() + " " + likes.text().purgeItem("page", page);
                }
            }
            %s""";

    private static final String POM = """
            <project><modelVersion>4.0.0</modelVersion>
              <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>%s</version></parent>
              <groupId>shop</groupId><artifactId>shop</artifactId>
              <properties><java.version>17</java.version></properties>
              <dependencyManagement><dependencies>%s</dependencies></dependencyManagement>
              <dependencies>%s
                <dependency><groupId>com.mysql</groupId><artifactId>mysql-connector-j</artifactId><version>26.10.0</version></dependency>
              </dependencies>
              <build><finalName>shop</finalName><plugins>
                <plugin><groupId>org.springframework.boot</groupId><artifactId>spring-boot-maven-plugin</artifactId></plugin>
              </plugins></build>
            </project>""";

    private static final String SPRING_CLOUD = """
            <dependency><groupId>org.springframework.cloud</groupId><artifactId>spring-cloud-dependencies</artifactId>
              <version>%s</version><type>pom</type><scope>import</scope></dependency>""";

    /** Without its command server, which would listen on every interface. */
    private static final String SENTINEL = """
            <dependency><groupId>com.alibaba.cloud</groupId><artifactId>spring-cloud-starter-alibaba-sentinel</artifactId>
              <version>%s</version><exclusions><exclusion>
                <groupId>com.alibaba.csp</groupId><artifactId>sentinel-transport-simple-http</artifactId>
              </exclusion></exclusions></dependency>
            <dependency><groupId>com.alibaba.csp</groupId><artifactId>sentinel-transport-common</artifactId>
              <version>1.8.3</version></dependency>""";

    private final String boot;
    private final StringBuilder boms = new StringBuilder();
    private final StringBuilder dependencies = new StringBuilder(block("xml", "like-api"));
    private String settings = block("yaml", "likes.client.token");

    /** {@code starters} are the ends of their names, with spaces between. */
    Shop(String boot, String starters) {
        this.boot = boot;
        dependencies.append(Stream.of(starters.split(" "))
                .map(starter ->
                        "<dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-"
                                + starter + "</artifactId></dependency>")
                .collect(joining()));
    }

    Shop withSpringCloud(String version, String firstInstance, String secondInstance) {
        boms.append(SPRING_CLOUD.formatted(version));
        dependencies.append(block("xml", "openfeign"));
        settings = settings.replaceFirst("likes.client.url: .*\n", "")
                + block("yaml", "lb://")
                        .replace("http://10.0.0.11:8080", firstInstance)
                        .replace("http://10.0.0.12:8080", secondInstance);
        assertThat(settings.lines().filter(line -> line.contains("uri:")))
                .containsExactly("  - uri: " + firstInstance, "  - uri: " + secondInstance);
        return this;
    }

    Shop withSentinel(String version) {
        dependencies.append(SENTINEL.formatted(version));
        settings += "feign.sentinel.enabled: true\n";
        return this;
    }

    /** Returns its jar. */
    Path buildIn(Path project) throws Exception {
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/shop")).resolve("Shop.java"),
                APPLICATION.formatted(block("java", "likes.liked("), block("java", "@OnLikeCounts")));
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/resources")).resolve("application.yml"), settings);
        Files.writeString(project.resolve("pom.xml"), POM.formatted(boot, boms, dependencies));
        Process maven = new ProcessBuilder("mvn", "-B", "-q", "package")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
        assertThat(maven.waitFor()).as(output).isZero();
        return project.resolve("target/shop.jar");
    }

    static String block(String language, String text) {
        return Docs.block("integrating.md", language, text);
    }
}
