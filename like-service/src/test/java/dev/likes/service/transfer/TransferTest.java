package dev.likes.service.transfer;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransferTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.source.partitions=3", "likes.types.copy.events=none", "likes.types.comment.events=per-change");

    @Test
    void anImportWithRepeatsCanItselfBeRepeated() {
        long item = Site.newId();
        String csv = IntStream.range(0, 1000)
                .mapToObj(row -> item + "," + (row % 900 + 1) + "\n")
                .collect(joining("", "biz_id,user_id\n", ""));
        assertThat(service.importCsv("article", csv).text())
                .isEqualTo(
                        "{\"added\":900,\"removed\":0,\"unchanged\":100,\"skipped\":0,\"rejected\":0,\"rejectedRows\":[],\"ignoredColumns\":[]}");
        assertThat(site.database().counts("article")).containsEntry(item, 900L);
        assertThat(service.importCsv("article", csv).text())
                .startsWith("{\"added\":0,\"removed\":0,\"unchanged\":1000");
        assertThat(service.like("article", item, 900).get("changed").booleanValue())
                .isFalse();
        site.assertEverywhere(service, "article", item, 900);
    }

    @Test
    void anExportImportsAgainUnchanged() {
        var random = new Random(1);
        service.importCsv(
                        "source",
                        IntStream.range(0, 12_000)
                                .mapToObj(row ->
                                        (Long.MAX_VALUE - random.nextInt(40)) + "," + random.nextLong(1, Long.MAX_VALUE)
                                                + "," + (1_600_000_000_000L + row * 250L) + "\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();
        service.like("source", 1, 1);

        Http.Reply export = service.operator().get("/admin/v1/export/source");
        assertThat(export.header("Content-Type")).startsWith("text/csv");
        assertThat(export.text())
                .startsWith("biz_id,user_id,liked_at\n1,1,20")
                .contains(",2020-09-13T12:26:40.250Z\n")
                .hasLineCount(12_002);
        assertThat(service.importCsv("copy", export.text()).ok().get("added").longValue())
                .isEqualTo(12_001);
        assertThat(service.operator().get("/admin/v1/export/copy").text()).isEqualTo(export.text());
    }

    @Test
    void aCatchUpFileAddsRemovesSkipsAndRejectsRowByRow() {
        long item = Site.newId();
        JsonNode report = service.importCsv("comment?zone=Asia/Shanghai", """
                id,Biz Type,BizId,USER_ID,liked,create_time
                1,COMMENT,%1$d,1,1,2025-01-12 22:08:20
                2,comment,%1$d,2,true,2025-01-12 22:08:21
                3,comment,%1$d,2,0,2025-01-12 22:08:22
                4,article,%1$d,3,1,
                5,comment,1.87123E+18,4,1,
                6,comment,%1$d,5,1,01/02/2025
                """.formatted(item))
                .ok();
        assertThat(report.toString())
                .startsWith("{\"added\":2,\"removed\":1,\"unchanged\":0,\"skipped\":1,\"rejected\":2,")
                .endsWith("\"ignoredColumns\":[\"id\"]}");
        assertThat(report.at("/rejectedRows/0").toString()).contains("\"line\":6", "BizId", "rounded");
        assertThat(report.at("/rejectedRows/1").toString()).contains("\"line\":7", "create_time", "ambiguous");
        assertThat(service.service()
                        .get("/api/v1/likes/comment/" + item + "/users")
                        .ok()
                        .get("items")
                        .toString())
                .isEqualTo("[{\"userId\":\"1\",\"likedAt\":\"2025-01-12T14:08:20Z\"}]");
        eventually(() -> assertThat(site.events.entries("comment"))
                .hasSize(3)
                .allMatch(entry -> entry.get("cause").stringValue().equals("import")));
    }

    @Test
    void aFileThatIsRefusedChangesNothing() {
        long item = Site.newId();
        String good = "biz_id,user_id,note\n" + item + ",1,fine\n";
        assertProblem(
                service.importCsv("article", "movieId,userId\n" + item + ",1\n"), 400, "invalid-file", "lacks biz_id");
        assertProblem(
                service.importCsv("article", good + item + ",2,\"never closed\n"),
                400,
                "invalid-file",
                "line 2",
                "quote");
        assertProblem(
                service.importCsv("article", good + item + ",2," + "x".repeat(70_000)), 400, "invalid-file", "65536");
        assertProblem(service.importCsv("article?zone=Mars/Olympus", good), 400, "invalid-request", "zone");
        assertProblem(
                service.operator()
                        .with("Content-Type", "application/x-www-form-urlencoded")
                        .send("POST", "/admin/v1/import/article", HttpRequest.BodyPublishers.ofString(good)),
                415,
                "unsupported-media-type",
                "text/csv");
        assertThat(service.count("article", item)).isZero();
    }

    @Test
    void aBodyThatSaysItIsTooLargeIsRefusedUnread() throws IOException {
        assertThat(statusLineAfter(5L << 30, "")).contains("413");
    }

    @Test
    void anUploadThatBreaksOffChangesNothing() throws IOException {
        long item = Site.newId();
        assertThat(statusLineAfter(1_000_000, "biz_id,user_id\n" + (item + ",12345\n").repeat(5000)))
                .contains("400");
        assertThat(service.count("article", item)).isZero();
    }

    private String statusLineAfter(long declaredLength, String body) throws IOException {
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(service.anonymous().baseUrl()).getPort())) {
            socket.getOutputStream()
                    .write(
                            ("POST /admin/v1/import/article HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/csv\r\nX-Admin-Token: "
                                            + Deployment.ADMIN_TOKEN + "\r\nContent-Length: " + declaredLength
                                            + "\r\n\r\n" + body)
                                    .getBytes(UTF_8));
            socket.shutdownOutput();
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }
}
