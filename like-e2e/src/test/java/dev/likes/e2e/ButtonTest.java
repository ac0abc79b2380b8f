package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.nimbusds.jwt.JWT;
import com.sun.net.httpserver.HttpServer;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The button in real Chromium, on a page of another origin. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ButtonTest {

    private static final String JWT = Deployment.jwtOf(9007199254740993L);

    private final HttpServer site =
            Waiting.unchecked(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final String origin = "http://127.0.0.1:" + site.getAddress().getPort();

    @AutoClose
    private final Application service =
            new Deployment().launch(Application.QUICK, "likes.cors.allowed-origins=" + origin);

    private final LikeHttp likes = new LikeHttp(service.url());
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile String html = "";
    private Tab tab;
    private Page page;

    @BeforeAll
    void serve() {
        site.createContext("/", exchange -> {
            byte[] body = html.getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/html;charset=utf-8");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        site.start();
    }

    @BeforeEach
    void openTab() {
        tab = new Tab();
        page = tab.page;
        requests.clear();
        page.onRequest(request -> requests.add(request.method() + " " + request.url()));
    }

    @AfterEach
    void closeTab() {
        tab.close();
    }

    @AfterAll
    void stopServing() {
        site.stop(0);
    }

    @Test
    void theLastClickWinsThoughTheFirstRequestIsHeld() {
        show("en", button("a", "article", 1));
        assertShows("a", false, "0");
        List<Route> held = holdNext("**/article/1");
        control("a").click();
        assertShows("a", true, "1");
        control("a").click();
        assertShows("a", false, "0");
        page.waitForCondition(() -> !held.isEmpty());
        page.waitForTimeout(500);
        held.get(0).resume();

        assertEvents("like-changed 1 false");
        assertShows("a", false, "0");
        page.reload();
        assertShows("a", false, "0");
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void twoButtonsOfOneItemAgreeRollBackTogetherAndFollowANewId() {
        likes.likeAll("article", 3, 1, 5);
        show("en", button("a", "article", 2) + button("b", "ARTICLE", 2));
        control("a").click();
        assertEvents("like-changed 2 true");
        assertShows("b", true, "1");

        List<Route> held = holdNext("**/article/2");
        control("b").click();
        assertShows("a", false, "0");
        page.waitForCondition(() -> !held.isEmpty());
        held.get(0).abort();
        assertEvents("like-changed 2 true", "like-failed 2 undefined");
        assertShows("a", true, "1");
        assertShows("b", true, "1");

        page.evaluate("b.setAttribute('biz-id', '3')");
        assertShows("b", false, "5");
        assertShows("a", true, "1");
    }

    @Test
    void idsBeyondTheReachOfANumberStayDistinctAndLoadInOneRequestForEachType() {
        likes.likeAll("article", 9007199254740992L, 1, 2);
        likes.like("article", Long.MAX_VALUE, 9007199254740992L);
        show(
                "en",
                button("a", "article", 9007199254740992L) + button("b", "article", 9007199254740993L)
                        + button("c", "article", Long.MAX_VALUE) + button("d", "comment", 9007199254740993L)
                        + "<like-button id=bad biz-type=article biz-id=oops></like-button>");
        assertShows("c", false, "1");
        assertShows("d", false, "0");
        assertThat(requests).filteredOn(request -> request.startsWith("POST")).hasSize(2);
        assertThat(control("bad").isDisabled()).isTrue();

        control("b").click();
        assertEvents("like-changed 9007199254740993 true");
        page.reload();
        assertShows("a", false, "2");
        assertShows("b", true, "1");
        assertShows("d", false, "0");
        assertThat(likes.status("article", 9007199254740993L, 9007199254740993L))
                .isEqualTo(new LikeHttp.Status(true, 1));
        tab.assertPresentable("buttons");
    }

    @Test
    void withoutATokenItAsksForASignInAndThenTakesOneFromAFunctionAndTheKeyboard() {
        likes.importCsv(
                        "article",
                        IntStream.rangeClosed(1, 1234)
                                .mapToObj(user -> "4," + user)
                                .collect(joining("\n", "biz_id,user_id\n", "")))
                .ok();
        show(
                "de",
                "<style>::part(liked) { color: rgb(1, 2, 3) }</style><like-button id=a biz-type=article biz-id=4 label='Gefällt mir'></like-button>");
        assertShows("a", false, "1.234");
        page.keyboard().press("Tab");
        page.keyboard().press("Enter");
        assertEvents("like-sign-in-needed 4 undefined");
        assertShows("a", false, "1.234");

        page.evaluate("jwt => { customElements.get('like-button').token = async () => jwt }", JWT);
        page.keyboard().press("Space");
        assertEvents("like-sign-in-needed 4 undefined", "like-changed 4 true");
        assertThat(control("a").getAttribute("aria-label")).isEqualTo("Gefällt mir, 1.235");
        assertThat(control("a").evaluate("button => getComputedStyle(button).color"))
                .isEqualTo("rgb(1, 2, 3)");
    }

    @Test
    void aLikeThatLandedThoughItsReplyWasLostShowsAfterAll() {
        show("en", button("a", "article", 6));
        assertShows("a", false, "0");
        page.route("**/article/6", route -> {
            likes.like("article", 6, 9007199254740993L);
            route.abort();
        });
        control("a").click();
        assertEvents("like-failed 6 undefined");
        assertShows("a", true, "1");
    }

    @Test
    void itCallsAnotherAddressIfGivenOne() {
        String other = "http://localhost:" + service.port();
        show("en", "<like-button id=a biz-type=article biz-id=5 service-url=" + other + "/></like-button>");
        assertShows("a", false, "0");
        assertThat(requests).contains("POST " + other + "/api/v1/likes/article/query");
    }

    @Test
    void itIsUnderFiveKilobytesGzipped() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(bytes)) {
            gzip.write(service.http().get("/like-button.js").text().getBytes(UTF_8));
        }
        assertThat(bytes.size()).isBetween(1000, 4999);
    }

    private void show(String language, String body) {
        html = """
                <!doctype html><html lang=%s><title>A site</title><link rel=icon href=data:,><script src=%s/like-button.js></script>
                <script>
                  window.seen = [];
                  for (const name of ['like-changed', 'like-failed', 'like-sign-in-needed'])
                    addEventListener(name, event => seen.push(`${name} ${event.detail.bizId} ${event.detail.liked}`));
                </script><main>%s</main>""".formatted(language, service.url(), body);
        page.navigate(origin);
    }

    /** The next such request stays in the list until the test lets it go. Later ones pass. */
    private List<Route> holdNext(String url) {
        List<Route> held = new ArrayList<>();
        page.route(url, route -> {
            if (held.isEmpty()) {
                held.add(route);
            } else {
                route.resume();
            }
        });
        return held;
    }

    private static String button(String id, String type, long bizId) {
        return "<like-button id=%s biz-type=%s biz-id=%d token=%s></like-button>".formatted(id, type, bizId, JWT);
    }

    private Locator control(String id) {
        return page.locator("#" + id + " button");
    }

    private void assertShows(String id, boolean liked, String count) {
        eventually(() -> assertThat(control(id).getAttribute("aria-pressed") + " "
                        + control(id).textContent())
                .isEqualTo(liked + " " + count));
    }

    private void assertEvents(String... events) {
        eventually(() -> assertThat(page.evaluate("seen")).isEqualTo(List.of(events)));
    }
}
