package dev.likes.service.http;

import static dev.likes.service.Site.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TextIdPathsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start("likes.types.page.ids=text");

    /** A like takes the hot routes' way, and a list and a merge take Spring MVC's. */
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
        String path = "/api/v1/likes/page/" + sent;
        assertThat(service.as(7).send("PUT", path).ok().get("bizId").stringValue())
                .isEqualTo(id);
        assertThat(service.service().get(path + "/users").ok().get("items")).hasSize(1);

        var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream("{\"into\":\"z\"}".getBytes(UTF_8)));
        assertThat(service.service()
                        .with("Content-Type", "application/json")
                        .send("POST", path + "/merge?dry-run=true", chunked)
                        .ok())
                .hasToString("{\"moved\":1,\"dropped\":0}");
    }

    @Test
    void aThousandOfTheLongestIdsFitInABodyThoughEachLetterIsEscaped() {
        String ids = IntStream.range(1000, 2000)
                .mapToObj(i -> "\"" + i + "\\u0436".repeat(1022) + "\"")
                .collect(joining(",", "{\"bizIds\":[", "]}"));
        JsonNode items = service.anonymous()
                .sendJson("POST", "/api/v1/likes/page/query", ids)
                .ok()
                .get("items");

        assertThat(items).hasSize(1000);
        assertThat(items.get(0).get("bizId").stringValue().getBytes(UTF_8)).hasSize(2048);
        assertProblem(
                service.anonymous().sendJson("POST", "/api/v1/likes/page/query", " ".repeat(6 << 20) + "{}"),
                413,
                "body-too-large",
                "6291456");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/likes/page/query", "/likes", "/admin/v1/import/page"})
    void aCompressedBodyIsRefusedAsThat(String path) {
        assertProblem(
                service.operator().with("Content-Encoding", "gzip").sendJson("POST", path, "{}"),
                415,
                "unsupported-media-type",
                "gzip");
    }
}
