package dev.likes.service.admin.transfer;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NumbersOnly;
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
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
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
            "likes.types.source.partitions=3",
            "likes.types.trial.partitions=2",
            "likes.types.copy.events=none",
            "likes.types.comment.events=per-change");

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
                .startsWith("{\"added\":1,\"removed\":0,\"unchanged\":2,\"skipped\":1,\"rejected\":2,")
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
                .hasSize(1)
                .allMatch(entry -> entry.get("cause").stringValue().equals("import")));
    }

    @Test
    void aDryRunGivesTheImportsReportAndChangesNothing() {
        List<Long> items = Site.newIds(3);
        service.likeAll("trial", items.get(0), 1, 40);
        service.flush();
        service.likeAll("trial", items.get(1), 1, 40);
        service.unlike("trial", items.get(0), 1);
        var random = new Random(2);
        String csv = IntStream.range(0, 600)
                .mapToObj(row -> items.get(random.nextInt(3)) + "," + userOrNone(random.nextInt(80)) + ","
                        + random.nextBoolean() + ",x\n")
                .collect(joining("", "post,user_id,liked,note\n", ""));

        JsonNode report =
                service.importCsv("trial?columns=biz_id:post&dry-run=true", csv).ok();

        site.assertEverywhere(service, "trial", Map.of(items.get(0), 39L, items.get(1), 40L));
        assertThat(site.database().counts("trial")).doesNotContainKey(items.get(2));
        assertThat(List.of("added", "removed", "unchanged", "rejected"))
                .allMatch(figure -> report.get(figure).longValue() > 0);
        assertThat(service.importCsv("trial?columns=biz_id:post", csv).ok()).isEqualTo(report);
    }

    @Test
    @NumbersOnly
    void aCatchUpAppliesWhatChangedBetweenTwoDumpsAndLeavesOtherLikesAlone() {
        long item = Site.newId();
        String before = """
                biz_id,user_id,liked_at,liked,note
                %1$d,1,1700000001,1,stays
                %1$d,1,1700000001,1,a repeated row that goes
                %1$d,2,1700000002,1,goes
                %1$d,3,1700000003,1,is switched off
                %1$d,4,1700000004,1,is given again
                %1$d,5,1700000005,1,is taken back here
                %1$d,0,1700000000,1,is rejected
                """.formatted(item);
        String after = """
                user_id;biz_id;liked_at;liked
                6;%1$d;1700000016;1
                5;%1$d;1700000005;1
                4;%1$d;1700000014;1
                3;%1$d;1700000003;0
                1;%1$d;2023-11-14T22:13:21Z;1
                """.formatted(item);
        service.importCsv("article", before).ok();
        service.unlike("article", item, 5);
        service.like("article", item, 7);

        String preview = catchUp(before, after, "&max-removals=3&dry-run=true").text();
        assertThat(preview)
                .startsWith("{\"before\":5,\"after\":4,\"added\":2,\"removed\":3,\"unchanged\":0,\"rejected\":1,");
        assertThat(site.database().records("article").get(item)).containsOnly(1L, 2L, 3L, 4L, 7L);

        assertThat(catchUp(before, after, "&max-removals=3").text()).isEqualTo(preview);
        assertThat(site.database().records("article").get(item)).containsOnly(1L, 4L, 6L, 7L);
        assertThat(service.operator().get("/admin/v1/export/article").text())
                .contains(item + ",4,2023-11-14T22:13:34Z");
    }

    @Test
    void aDumpThatFailedOrBrokeOffRemovesNothing() {
        long item = Site.newId();
        IntFunction<String> dump = rows -> IntStream.range(0, rows)
                .mapToObj(row -> item + "," + (1000 + row) + "\n")
                .collect(joining("", "biz_id,user_id\n", ""));
        String whole = dump.apply(300);
        String cutInARow = whole.substring(0, whole.length() - 2);
        service.importCsv("article", whole).ok();

        assertProblem(catchUp(whole, "", ""), 400, "invalid-file", "later dump", "empty");
        assertProblem(catchUp("", whole, ""), 400, "invalid-file", "earlier dump", "empty");
        assertProblem(catchUp(whole, "ERROR 1045: Access denied\n", ""), 400, "invalid-file", "later dump", "lacks");
        assertProblem(catchUp(whole, cutInARow, "&max-removals=300"), 400, "invalid-file", "later dump", "broken off");
        assertProblem(catchUp(cutInARow, whole, ""), 400, "invalid-file", "earlier dump", "broken off");
        assertProblem(
                catchUp(whole, dump.apply(299) + "1.87E+18,1299\n", ""), 400, "invalid-file", "Line 301", "rounded");
        assertProblem(catchUp(dump.apply(1), dump.apply(0), ""), 400, "invalid-file", "max-removals=1");
        assertProblem(catchUp(whole, dump.apply(296), ""), 400, "invalid-file", "remove 4", "max-removals=4");
        assertProblem(catchUp(whole, dump.apply(299), "&max-removals=0"), 400, "invalid-file", "only 0");
        assertProblem(
                sendDumps(whole + dump.apply(299), "before-bytes=" + whole.length() + "&after-bytes=" + whole.length()),
                400,
                "invalid-file",
                "lacks its last");
        assertProblem(sendDumps(whole, "before-bytes=-1&after-bytes=1"), 400, "invalid-request", "negative");
        site.assertEverywhere(service, "article", item, 300);

        catchUp(whole, dump.apply(297), "").ok();
        site.assertEverywhere(service, "article", item, 297);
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

    private Http.Reply catchUp(String before, String after, String more) {
        return sendDumps(before + after, "before-bytes=" + before.length() + "&after-bytes=" + after.length() + more);
    }

    private Http.Reply sendDumps(String dumps, String query) {
        return service.operator()
                .with("Content-Type", "application/octet-stream")
                .send("POST", "/admin/v1/import/article/catch-up?" + query, HttpRequest.BodyPublishers.ofString(dumps));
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

    private static String userOrNone(int user) {
        return user == 0 ? "" : Integer.toString(user);
    }
}
