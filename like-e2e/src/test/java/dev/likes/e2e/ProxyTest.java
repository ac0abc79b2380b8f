package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.api.Item;
import dev.likes.api.ItemChange;
import dev.likes.api.LikeClient;
import dev.likes.api.LikeClientSettings;
import dev.likes.api.LikeServiceException;
import dev.likes.api.PageQuery;
import dev.likes.api.TextLikeClient;
import dev.likes.api.TextLikePage;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.LiveStream;
import dev.likes.testkit.Nginx;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Through a real nginx, with the docs' blocks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProxyTest {

    /** A site's login check, which takes a header for its session. */
    private static final String LOGIN = "location = /auth { add_header X-User-Id $http_x_session; return 200; }";

    private final Deployment deployment = new Deployment();

    @AutoClose
    private final Application service = deployment.launch(
            Application.QUICK, Deployment.NO_BROKER, "likes.types.page.ids=text", "likes.auth.user-ids=text");

    @AutoClose
    private final Nginx prefix = nginx(Docs.block("operations.md", "nginx", "/likes/"));

    private final LikeHttp direct = new LikeHttp(service.url());
    private final LikeHttp proxied = new LikeHttp(prefix.url() + "/likes");
    private final LikeClient client =
            new LikeClient(LikeClientSettings.of(prefix.url() + "/likes", Deployment.SERVICE_TOKEN));
    private final TextLikeClient likes = client.text();

    @ParameterizedTest
    @CsvSource({"/about, about", "../article/42, 42", "admin/users, admin", "a//b, a/b", "%2Fx+y?z, x", ".., ."})
    void onlyTheItemThatWasNamedChanges(String id, String other) {
        likes.like("article", "42", "ann");
        Stream.of(id, other).forEach(item -> List.of("ann", "bob").forEach(user -> likes.like("page", item, user)));

        assertThat(likes.unlike("page", id, "ann").count()).isEqualTo(1);
        assertThat(likes.likersOf("page", id, PageQuery.first(5)).items()).hasSize(1);
        assertThat(likes.mergeItem("page", id, id + "2").moved()).isEqualTo(1);
        assertThat(likes.purgeItem("page", id + "2")).isEqualTo(1);
        client.rules().set("page", ItemChange.of(id).in(Item.State.OPEN));
        likes.like("page", id, "ann");
        assertThat(likes.purgeItem("page", id)).isEqualTo(1);

        assertThat(likes.counts("page", List.of(id, other))).isEqualTo(Map.of(id, 0L, other, 2L));
        assertThat(direct.count("article", 42)).isEqualTo(1);
    }

    @Test
    void onlyTheUserThatWasNamedIsMergedOrErased(@TempDir Path directory) {
        Stream.of("/eve", "eve").forEach(user -> likes.like("page", "users", user));
        assertThat(likes.mergeUser("/eve", "x/../eve").moved()).isEqualTo(1);
        assertThat(Shell.ofOperator(directory, service)
                        .with("LIKES_URL", prefix.url() + "/likes")
                        .succeed("scripts/likes erase-user x/../eve"))
                .contains("\"removed\":1");
        assertThat(likes.liked("page", "eve", List.of("users"))).hasSize(1);
        assertThatThrownBy(() -> likes.purgeItem("page/../article", "42"))
                .isInstanceOf(LikeServiceException.UnknownBizType.class);
    }

    @Test
    void anUnlikeThatTheProxyTurnsIntoAPurgeOrAnErasureIsRefused() {
        likes.like("page", "root", "joe");
        for (String id : List.of("root/users", "../../users/joe/likes")) {
            assertThat(new TextHttp(proxied, "page").setByPath(id, "ann", false).status())
                    .isEqualTo(400);
        }
        assertThat(likes.counts("page", List.of("root"))).containsEntry("root", 1L);
    }

    @Test
    void aStreamAndTheGatewayWorkAsTheDocsHaveThem() {
        String block = Docs.block("sign-in.md", "nginx", "auth_request")
                .replace("the gateway token", Deployment.GATEWAY_TOKEN);
        try (Nginx login = nginx(LOGIN);
                Nginx gateway = nginx("location = /auth { proxy_pass " + login.url() + "; }" + block);
                var underPrefix = LiveStream.open(proxied.anonymous(), "comment", List.of("1"));
                var throughGateway = LiveStream.open(new Http(gateway.url()), "comment", List.of("1"))) {
            Http browser = new Http(gateway.url()).with("X-User-Id", "someone else");
            assertThat(browser.send("PUT", "/api/v1/likes/comment/1").status()).isEqualTo(401);
            browser.with("X-Session", "ann")
                    .send("PUT", "/api/v1/likes/comment/1")
                    .ok();

            assertThat(likes.likersOf("comment", "1", PageQuery.first(5)).items())
                    .extracting(TextLikePage.Like::userId)
                    .containsExactly("ann");
            for (LiveStream stream : List.of(underPrefix, throughGateway)) {
                eventually(() -> assertThat(stream.latest().values())
                        .extracting(item -> item.get("count").longValue())
                        .containsExactly(1L));
            }
        }
    }

    private Nginx nginx(String block) {
        return Servers.shared().nginx(block.replace("http://like-service:8080", service.url()));
    }
}
