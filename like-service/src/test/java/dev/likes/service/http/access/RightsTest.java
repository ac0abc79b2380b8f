package dev.likes.service.http.access;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Contract;
import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Site;
import dev.likes.testkit.Http;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Named clients, and the audit log. There is a client for each right, which has its name, and one that has them all for articles. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RightsTest {

    private static final Map<String, List<String>> ALLOWED = Map.of(
            "read",
                    List.of(
                            "status",
                            "query",
                            "live",
                            "mine",
                            "likers",
                            "ranking",
                            "liked",
                            "item",
                            "isBlocked",
                            "received",
                            "allLikes"),
            "write", List.of("like", "unlike", "set", "submit", "newVisitor", "claim"),
            "manage", List.of("setItem", "setItems", "block", "unblock"),
            "remove", List.of("erase", "purge", "mergeUsers", "mergeItems"),
            "monitor", List.of("report", "prometheus"));

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(Stream.concat(
                    ALLOWED.keySet().stream()
                            .flatMap(right -> Stream.of(
                                    "likes.auth.clients." + right + ".may=" + right,
                                    "likes.auth.clients." + right + ".token=" + tokenOf(right))),
                    Stream.of(
                            "likes.auth.user-ids=text",
                            "likes.types.page.ids=text",
                            "LIKES_AUTH_CLIENTS_NEWS_TOKEN=" + tokenOf("old") + "," + tokenOf("news"),
                            "likes.auth.clients.news.types=Article",
                            "likes.auth.clients.news.may=read,write,manage,remove,monitor",
                            "likes.auth.clients.plain.token=" + tokenOf("plain")))
            .toArray(String[]::new));

    @ParameterizedTest
    @ValueSource(strings = {"read", "write", "manage", "remove", "monitor"})
    void aRightOpensItsRoutesAndNoOther(String right) {
        assertThat(openTo(right, "article")).containsExactlyInAnyOrderElementsOf(ALLOWED.get(right));
    }

    @Test
    void byDefaultAClientReadsAndWrites() {
        assertThat(openTo("plain", "comment"))
                .containsExactlyInAnyOrderElementsOf(Stream.of("read", "write")
                        .flatMap(right -> ALLOWED.get(right).stream())
                        .toList());
    }

    @Test
    void aClientTouchesOnlyItsOwnTypes() {
        assertThat(openTo("news", "comment")).containsExactlyInAnyOrder("submit", "liked", "newVisitor", "isBlocked");
        assertThat(openTo("old", "ARTICLE"))
                .contains("like", "purge", "mergeItems", "setItem")
                .doesNotContain("erase", "mergeUsers", "block", "allLikes", "report");

        Http news = as("news");
        service.like("comment", 5, 1);
        news.send("DELETE", "/api/v1/users/1/likes?bizType=article").ok();
        assertProblem(news.send("DELETE", "/api/v1/users/1/likes?bizType=comment"), 403, "forbidden", "only article");
        assertProblem(
                news.with("X-User-Id", 1)
                        .sendJson("POST", "/likes", "{\"bizType\":\"comment\",\"bizId\":5,\"liked\":false}"),
                403,
                "forbidden");
        assertProblem(news.with("X-User-Id", 1).get("/likes/list?bizType=comment&bizIds=5"), 403, "forbidden");
        assertThat(news.with("X-User-Id", 1).get("/likes/list?bizIds=5").ok()).isEmpty();
        assertThat(service.count("comment", 5)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "monitor, /actuator/prometheus, 200",
        "monitor, /admin/v1/status, 200",
        "remove, /actuator/prometheus, 403",
        "read, /api/v1/items/article/1, 401"
    })
    void onlyAMonitorMaySendItsTokenAsABearerToken(String client, String path, int status) {
        assertThat(service.anonymous()
                        .with("Authorization", "Bearer " + tokenOf(client))
                        .get(path)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void theAuditLogHasWhoDidWhatAndNoUsersName() {
        try (var log = new LogLines()) {
            as("write")
                    .with("X-User-Id", "ada@example.com")
                    .send("PUT", "/api/v1/likes/article/7")
                    .ok();
            as("remove")
                    .send("DELETE", "/api/v1/users/-/likes?userId=ada@example.com&dry-run=true")
                    .ok();
            as("remove")
                    .sendJson("POST", "/api/v1/users/ada@example.com/merge", "{\"into\":\"bob@example.com\"}")
                    .ok();
            as("manage")
                    .sendJson("PUT", "/api/v1/items/page/-?bizId=a+result%3Dok", "{\"state\":\"locked\"}")
                    .ok();
            as("manage")
                    .sendJson("PUT", "/api/v1/items/article/8", "{\"owner\":\"1\"}")
                    .ok();
            as("read").send("DELETE", "/api/v1/likes/article/7/users");
            service.operator().post("/admin/v1/verify/article?repair=true").ok();
            service.operator().get("/admin/v1/export/comment");

            eventually(() -> assertThat(String.join("\n", log.matching("")) + "\n")
                    .containsPattern("client=remove action=erase type=\\* target=user:-\\d+ result=dry-run\n")
                    .containsPattern(
                            "client=remove action=merge-users type=\\* target=user:-\\d+>user:-\\d+ result=ok\n")
                    .contains(
                            "client=manage action=set-item type=page target=item:a+result%3Dok:locked result=ok\n",
                            "client=read action=purge type=article target=item:7 result=forbidden\n",
                            "client=admin action=repair type=article target=* result=ok\n",
                            "client=admin action=export type=comment target=* result=ok\n")
                    .doesNotContain("example.com", "item:8", "client=write action=like"));
        }
    }

    /** It calls every route of the OpenAPI document. Those that let it in may still refuse the request, which is incomplete. */
    private List<String> openTo(String client, String type) {
        List<String> open = new ArrayList<>();
        Contract.of(service.anonymous())
                .document()
                .get("paths")
                .properties()
                .forEach(path -> path.getValue().properties().forEach(operation -> {
                    String method = operation.getKey().toUpperCase(Locale.ROOT);
                    assertThat(Route.of(method, path.getKey()))
                            .as(method + " " + path.getKey())
                            .isNotNull();
                    String address = path.getKey().replace("{bizType}", type).replaceAll("\\{\\w+}", "99");
                    String bodyType = operation.getValue().at("/requestBody/content").propertyNames().stream()
                            .findFirst()
                            .orElse("application/json");
                    if (as(client)
                                    .with("Content-Type", bodyType)
                                    .send(method, address)
                                    .status()
                            != 403) {
                        open.add(operation.getValue().get("operationId").stringValue());
                    }
                }));
        return open;
    }

    private Http as(String client) {
        return service.anonymous().with("X-Service-Token", tokenOf(client));
    }

    private static String tokenOf(String client) {
        return "the-token-of-the-client-" + client;
    }
}
