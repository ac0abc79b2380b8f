package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static dev.likes.testkit.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Deployment;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A user is one person in many windows and pages. */
class AcrossPagesTest {

    /** While {@code failing}, a write gets a 503. With {@code chaos}, any request may be slow or fail, before it arrives or after. */
    private static final String PAGE = """
            <!doctype html><title>A site</title><link rel=icon href=data:,>
            <script>
              var failing = false, chaos = null, restored = false, prompts = 0, failures = 0;
              addEventListener('pageshow', (event) => restored = event.persisted);
              addEventListener('like-sign-in-needed', () => prompts++);
              addEventListener('like-failed', () => failures++);
              const control = (id) => document.getElementById(id).shadowRoot.querySelector('button');
              var shown = (id) => `${control(id).ariaPressed} ${control(id).textContent}`;
              var press = (id) => control(id).click();
              const send = fetch, linger = () => new Promise((go) => setTimeout(go, chaos ? chaos() * 200 : 0));
              fetch = async (url, request) => {
                if (failing && !/(query|claim)$/.test(url)) return new Response('{}', { status: 503 });
                if (!chaos) return send(url, request);
                await linger();
                if (chaos?.() < .2) return new Response('{}', { status: 503 });
                const reply = await send(url, request);
                await linger();
                if (chaos?.() < .2) throw new TypeError('The reply is lost');
                return reply;
              };
            </script><script async src=%s/like-button.js></script>%s""";

    private final long user = newId();
    private final long item = newId();
    private final String token = "token=" + Deployment.jwtOf(user);

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final Profile profile = Profile.start();

    private final Profile.Window window = profile.newWindow();

    @Test
    void clicksArriveAndCountsMoveInAnyNumberOfLiveWindows() {
        List<String> types = List.of("post", "answer", "note", "page");
        String page = serve(
                "/many",
                types.stream()
                        .map(type -> "<like-button live id=%s biz-type=%1$s biz-id=%d %s></like-button>"
                                .formatted(type, item, token))
                        .collect(joining()));
        List<Profile.Window> windows = List.of(window, profile.newWindow(), profile.newWindow());
        for (Profile.Window each : windows) {
            each.open(page);
            LIKES.like("post", item, 100 + windows.indexOf(each));
            each.assertGives("shown('post')", "false " + (windows.indexOf(each) + 1));
        }

        window.run("press('answer')");

        windows.forEach(each -> each.assertGives("shown('answer').slice(-1) + failures", "10"));
        LIKES.like("page", item, 1);
        windows.forEach(each -> each.assertGives("shown('page')", "false 1"));
    }

    @Test
    void aCountThatTheStreamNeverToldOfDoesNotStick() {
        window.open(votes("/a"));
        LIKES.like("answer", item, 1);
        window.assertGives("shown('up')", "false 1");
        LIKES.unlike("answer", item, 1);
        window.assertGives("shown('up')", "false 0");

        // The reply says 2. To the stream, which last said 0, the other user's vote may never show.
        LIKES.like("answer", item, 1);
        window.run("new Promise((done) => { addEventListener('like-changed', done); press('up') })");
        LIKES.unlike("answer", item, 1);

        window.assertGives("shown('up')", "true 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailedClickIsNotSentOverALaterOneOfAnotherPage(boolean sameWindow) {
        Profile.Window other = sameWindow ? window : profile.newWindow();
        window.open(votes("/a"));
        window.assertGives("shown('up')", "false 0");
        window.run("(failing = true, press('up'))");
        window.assertGives("failures", "1");

        other.open(votes("/b"));
        other.assertGives("shown('down')", "false 0");
        other.run("press('down')");
        eventually(() -> assertThat(held()).isEqualTo("[\"down\"]"));
        if (sameWindow) {
            backFromTheCache();
        }
        window.run("(failing = false, dispatchEvent(new Event('online')))");

        window.assertGives("[shown('up'), shown('down')]", "false 0,true 1");
        assertThat(held()).isEqualTo("[\"down\"]");
    }

    @Test
    void aVisitorWhoSignsInOnAnotherPageHasOneLikeOnTheirAccount() {
        window.open(post("/visitor", ""));
        window.assertGives("shown('a')", "false 0");
        window.run("press('a')");
        eventually(() -> assertThat(LIKES.count("page", item)).isEqualTo(1));

        window.open(post("/signed-in", token));
        window.assertGives("shown('a')", "true 1");
        backFromTheCache();
        window.assertGives("shown('a')", "false 1");
        window.run("press('a')");

        window.assertGives("prompts", "1");
        assertThat(LIKES.count("page", item)).isEqualTo(1);
        assertThat(LIKES.status("page", item, user).liked()).isTrue();
    }

    @Test
    void aPageThatBackRestoresDoesNotClickAsAUserWhoHasSignedOut() {
        window.open(post("/signed-in", token));
        window.assertGives("shown('a')", "false 0");
        window.open(post("/signed-out", ""));
        window.assertGives("shown('a')", "false 0");

        backFromTheCache();
        window.run("press('a')");

        eventually(() -> assertThat(LIKES.count("page", item)).isEqualTo(1));
        assertThat(LIKES.status("page", item, user).liked()).isFalse();
    }

    @Test
    void aVisitorsClickThatIsBeingRetriedGoesToTheAccountAtSignIn() {
        window.open(post("/visitor", ""));
        window.assertGives("shown('a')", "false 0");
        window.run("press('a')");
        eventually(() -> assertThat(LIKES.count("page", item)).isEqualTo(1));
        window.run("press('a')");
        eventually(() -> assertThat(LIKES.count("page", item)).isZero());
        window.run("(failing = true, press('a'))");
        window.assertGives("failures", "1");

        window.run("(a.token = '" + Deployment.jwtOf(user) + "', failing = false)");

        eventually(() -> assertThat(LIKES.status("page", item, user).liked()).isTrue());
        window.assertGives("shown('a')", "true 1");
        assertThat(LIKES.count("page", item)).isEqualTo(1);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2})
    void afterRandomClicksFailuresAndNavigationBothWindowsShowTheServicesTruth(int seed) {
        var random = new Random(seed);
        List<Profile.Window> windows = List.of(window, profile.newWindow());
        String chaos = "chaos = ((state) => () => (state = state * 48271 %% 2147483647) / 2147483647)(%d)";
        windows.forEach(each -> each.open(votes("/start")));
        for (int step = 0; step < 40; step++) {
            Profile.Window turn = windows.get(random.nextInt(2));
            turn.run(chaos.formatted(1 + random.nextInt(1_000_000)));
            int choice = random.nextInt(12);
            if (choice == 0) {
                turn.open(votes("/away-" + step));
                turn.run("press('down')");
                turn.back();
            } else if (choice < 4) {
                LIKES.as(1)
                        .send(random.nextBoolean() ? "PUT" : "DELETE", "/api/v1/likes/answer/" + item)
                        .ok();
            } else {
                turn.run(random.nextBoolean() ? "press('up')" : "press('down')");
            }
            Waiting.pause(Duration.ofMillis(random.nextInt(150)));
        }
        boolean wantsUp = window.run("[shown('up'), press('up')]").startsWith("false");

        windows.forEach(each -> each.run("(chaos = null, dispatchEvent(new Event('online')))"));

        eventually(() -> {
            assertThat(held().contains("up")).as("the last click stands").isEqualTo(wantsUp);
            JsonNode counts = status().get("counts");
            String truth =
                    "%s %s,%s %s".formatted(wantsUp, counts.get("up"), held().contains("down"), counts.get("Down"));
            windows.forEach(
                    each -> assertThat(each.run("[shown('up'), shown('down')]")).isEqualTo(truth));
        });
    }

    private void backFromTheCache() {
        window.back();
        assertThat(window.run("restored"))
                .as("the page came from the back/forward cache")
                .isEqualTo("true");
    }

    private JsonNode status() {
        return LIKES.as(user)
                .get("/api/v1/likes/answer?bizIds=" + item)
                .ok()
                .get("items")
                .get(0);
    }

    private String held() {
        return status().get("mine").toString().toLowerCase(Locale.ROOT);
    }

    private String votes(String path) {
        return serve(
                path,
                Stream.of("up", "down")
                        .map(vote -> "<like-button live id=%s reaction=%1$s biz-type=answer biz-id=%d %s></like-button>"
                                .formatted(vote, item, token))
                        .collect(joining()));
    }

    private String post(String path, String attributes) {
        return serve(
                path,
                "<like-button id=a visitor biz-type=page biz-id=%d %s></like-button>".formatted(item, attributes));
    }

    private String serve(String path, String body) {
        return site.serve(path, "text/html", PAGE.formatted(SERVICE.url(), body));
    }
}
