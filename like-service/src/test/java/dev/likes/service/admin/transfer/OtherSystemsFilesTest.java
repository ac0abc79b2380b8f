package dev.likes.service.admin.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.TextHttp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Files of other systems: each goes in as it is meant, or is refused with the cause. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OtherSystemsFilesTest {

    private static final String LARAVEL =
            "id,user_id,likeable_type,likeable_id\n1,7,App\\Models\\Post,5\n2,8,App\\Models\\Video,5\n";
    private static final String LARAVELS_COLUMNS = "columns=biz_id:likeable_id,biz_type:likeable_type";
    private static final String VOTES = "biz_id,user_id,reaction\n1,7,up\n1,8,down\n";

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.post.reactions=up,down",
            "likes.types.page.ids=text",
            "likes.types.copy.ids=text",
            "likes.auth.user-ids=text");

    Stream<Arguments> readable() {
        return Stream.of(
                Arguments.of(
                        "post",
                        LARAVELS_COLUMNS + "&types=App\\Models\\Post:post,App\\Models\\Video:skip",
                        LARAVEL,
                        "1 1 0"),
                Arguments.of(
                        "post",
                        LARAVELS_COLUMNS + "&types=App\\Models\\Post:post,App\\Models\\Video:article",
                        LARAVEL.replace("\\", "\\\\"),
                        "1 1 0"),
                Arguments.of("post", LARAVELS_COLUMNS + "&types=App\\Models\\Post:post", LARAVEL, "1 0 1"),
                Arguments.of(
                        "post",
                        "reactions=1:up,-1:down,0:skip",
                        "biz_id,user_id,reaction\n1,7,1\n1,8,0\n1,9,-1\n",
                        "2 1 0"),
                Arguments.of("article", "reactions=up:like,down:skip", VOTES + "1,9,wow\n", "1 1 1"),
                Arguments.of("article", "reactions=down:skip", VOTES, "1 1 0"),
                Arguments.of("article", "", VOTES.replace("down", "UP"), "2 0 0"),
                Arguments.of("article", "header=false&columns=biz_id:2,user_id:3", "1,2,3\n2,2,4\n", "2 0 0"),
                Arguments.of(
                        "article", "header=false&columns=biz_id:1,user_id:2", "\uFEFF1;7;1,5\r\n2;7;2,5\r\n", "2 0 0"),
                Arguments.of("page", "header=false&columns=biz_id:1,user_id:2", "/a,b\tann\n/c,d\tbob\n", "2 0 0"),
                Arguments.of("article", "header=true&columns=biz_id:0,user_id:1", "0,1\n5,7\n", "1 0 0"),
                Arguments.of("article", "", "biz_id,user_id\n", "0 0 0"));
    }

    @ParameterizedTest
    @MethodSource("readable")
    void optionsSayWhatAFileMeans(String type, String options, String file, String addedSkippedRejected) {
        JsonNode report = send(type, "dry-run=true&" + options, file).ok();
        assertThat(report.get("added") + " " + report.get("skipped") + " " + report.get("rejected"))
                .isEqualTo(addedSkippedRejected);
    }

    Stream<Arguments> refused() {
        return Stream.of(
                Arguments.of("post", LARAVELS_COLUMNS, LARAVEL, "'App\\Models\\Post'; types= can map"),
                Arguments.of(
                        "post",
                        "",
                        "COPY public.likes (id, biz_id, user_id, at) FROM stdin;\n1\t5\t7\t\\N\n\\.\n",
                        "\\copy"),
                Arguments.of(
                        "post", "", "biz_id,user_id\n/a,7\n/b,8\n", "Rejected: 2, the first on line 2: biz_id '/a'"),
                Arguments.of("article", "", VOTES, "both 'up' and 'down'"),
                Arguments.of("article", "reactions=up:skip,down:skip", VOTES, "maps to skip"),
                Arguments.of("article", "types=Post:psot", LARAVEL, "'psot'"),
                Arguments.of("article", "types=Post:post", VOTES, "no biz_type column"),
                Arguments.of("article", "columns=biz_id:2,user_id:3", "1,2,3\n4,5,6\n", "header=false"),
                Arguments.of("article", "header=false", "1,2\n", "places from 1"),
                Arguments.of("article", "header=false&columns=biz_id:1,user_id:4", "1,2\n", "fewer values"),
                Arguments.of(
                        "page",
                        "header=false&columns=biz_id:1,user_id:2",
                        "biz_id,user_id\n/a,ann\n",
                        "line 1 is a header"),
                Arguments.of("page", "header=false&columns=biz_id:1,user_id:2", "/a;ann;1,5\n", "',' or ';'"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aFileThatWouldBeMisreadIsRefusedWithTheCause(String type, String options, String file, String cause) {
        Http.Reply reply = send(type, options, file);
        assertThat(reply.status()).as(reply.text()).isEqualTo(400);
        assertThat(reply.json().get("detail").stringValue()).contains(cause);
        assertThat(site.database().records("article")).isEmpty();
    }

    @Test
    void aRowFromTheFutureIsRejectedAndTheReasonNamesTheZone() {
        String file = "biz_id,user_id,liked_at\n1,1,\n1,2,"
                + LocalDateTime.now(ZoneOffset.ofHours(8)).withNano(0) + "\n";
        assertThat(send("post", "dry-run=true", file)
                        .ok()
                        .at("/rejectedRows/0/reason")
                        .stringValue())
                .contains("future", "zone=");
        assertThat(send("post", "dry-run=true&zone=Asia/Shanghai", file)
                        .ok()
                        .get("added")
                        .intValue())
                .isEqualTo(2);
    }

    @Test
    void noCellOfAnExportIsAFormulaUnderEitherSeparatorAndAllImportBack() {
        List<String> ids = List.of("x;=1+1;y", "＝1+1", "＠a", "x;'=1", "x;\"＋1", "x; -1;", "plain;text");
        var pages = new TextHttp(service, "page");
        ids.forEach(id -> pages.setByBody(id, "u;=2+2;v", true).ok());
        String export = service.operator().get("/admin/v1/export/page").text();

        assertThat(export.split("[,;\n]", -1)).noneMatch(cell -> cell.matches("[\" ]*[-=+@＝＋－＠].*"));
        send("copy", "", export).ok();
        var copies = new TextHttp(service, "copy");
        assertThat(copies.statuses(copies.as("u;=2+2;v"), ids).values()).containsOnly(new LikeHttp.Status(true, 1));
    }

    private Http.Reply send(String type, String options, String file) {
        return service.importCsv(type + "?" + options.replace("\\", "%5C").replaceFirst("&$", ""), file);
    }
}
