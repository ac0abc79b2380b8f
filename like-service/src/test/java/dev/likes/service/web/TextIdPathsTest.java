package dev.likes.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.access.Callers;
import dev.likes.service.ids.IdReader;
import dev.likes.service.model.IdKind;
import dev.likes.service.settings.LikeSettings;
import dev.likes.testkit.Http;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The service's HTTP layer, in front of a route that says what reached it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TextIdPathsTest {

    @AutoClose
    private final ConfigurableApplicationContext server = new SpringApplicationBuilder(
                    Echo.class,
                    Callers.class,
                    WebConfiguration.class,
                    TextIdPaths.class,
                    Problems.class,
                    SimpleMeterRegistry.class)
            .profiles("echo")
            .registerShutdownHook(false)
            .run("--server.address=127.0.0.1", "--server.port=0", "--likes.types.page.ids=text");

    private final Http http =
            new Http("http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port"));

    /** The profile keeps it out of the instances that other tests start. */
    @Profile("echo")
    @RestController
    @EnableConfigurationProperties(LikeSettings.class)
    @ImportAutoConfiguration({
        TomcatServletWebServerAutoConfiguration.class,
        DispatcherServletAutoConfiguration.class,
        WebMvcAutoConfiguration.class
    })
    static class Echo {
        @Bean
        IdReader ids() {
            return new IdReader(new byte[16], IdKind.NUMBER);
        }

        @Bean
        Clock clock() {
            return Clock.systemUTC();
        }

        @PostMapping("/items/{id}/users")
        Map<String, String> echo(@PathVariable String id, @RequestBody(required = false) Map<String, String> body) {
            return Map.of("id", id);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %2Fposts%2F%E4%B8%AD%E6%96%87%201 | /posts/中文 1
            a%252Fb                           | a%2Fb
            100%25                            | 100%
            a;b=c;jsessionid=1                | a;b=c;jsessionid=1
            a%3Bb                             | a;b
            ;                                 | ;
            a%5Cb+c                           | a\\b+c
            ..%2F..%2F..%2Fadmin              | ../../../admin
            https:%2F%2Fa.example%2Fb.json    | https://a.example/b.json
            """)
    void anIdInAPathIsDecodedOnceWhetherTheBodyIsQuickOrSlow(String sent, String id) {
        String path = "/items/" + sent + "/users";
        assertThat(http.post(path).ok().get("id").stringValue()).isEqualTo(id);
        var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream("{}".getBytes(UTF_8)));
        assertThat(http.with("Content-Type", "application/json")
                        .send("POST", path, chunked)
                        .ok()
                        .get("id")
                        .stringValue())
                .isEqualTo(id);
    }

    @Test
    void aBodyMayHaveOneMebibyte() {
        String largest = " ".repeat((1 << 20) - 2) + "{}";
        assertThat(http.sendJson("POST", "/items/a/users", largest).status()).isEqualTo(200);
        assertThat(http.sendJson("POST", "/items/a/users", " " + largest).text())
                .contains("body-too-large", "1048576");
    }

    @ParameterizedTest
    @CsvSource({
        "likes.types.page.ids, TEXT, true",
        "likes.auth.user-ids, text, true",
        "likes.types.page.ids, uuid, false",
        "likes.types.page.access, public, false"
    })
    void onlyATextKindChangesAnything(String setting, String value, boolean text) {
        var binder = new Binder(new MapConfigurationPropertySource(Map.of(setting, value)));
        assertThat(IdForms.of(binder.bindOrCreate("likes", LikeSettings.class)).text())
                .isEqualTo(text);
    }
}
