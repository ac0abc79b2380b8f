package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.JWT;
import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.Instance.DEPLOYMENT;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Route;
import dev.likes.testkit.Application;
import dev.likes.testkit.TcpProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Buttons whose counts follow the stream. */
class LiveButtonTest {

    private static final String LIVE = "live token=" + JWT;

    @AutoClose
    private final ButtonPage tab = new ButtonPage();

    private final Streams streams = new Streams(tab);
    private final long item = newId();

    @Test
    void aClickCountsOnceWhenItsEventComesBeforeItsReply() {
        showAndRecord();
        Route write = tab.hold("**/likes/post", () -> tab.click("a"));
        Runnable reply = sendAndAwaitEvent(write);
        reply.run();
        tab.assertEvents("like-changed " + item + " true");

        LIKES.like("post", item, 2);
        assertEndsHavingShown("false 0", "true 1", "true 2");
    }

    @Test
    void eventsThatComeAfterTheReplyAndAreOlderThanItNeverShow() {
        showAndRecord();
        streams.hold();
        streams.awaitEvent(() -> LIKES.like("post", item, 2));
        streams.awaitEvent(() -> tab.click("a"));
        tab.assertEvents("like-changed " + item + " true");
        streams.release();

        LIKES.like("post", item, 3);
        assertEndsHavingShown("false 0", "true 1", "true 2", "true 3");
    }

    @Test
    void anotherUsersLikeThatWasIgnoredDuringAClickShowsAfterIt() {
        showAndRecord();
        Runnable reply = sendAndAwaitEvent(tab.hold("**/likes/post", () -> tab.click("a")));
        streams.awaitEvent(() -> LIKES.like("post", item, 2));
        reply.run();
        tab.assertEvents("like-changed " + item + " true");
        assertEndsHavingShown("false 0", "true 1", "true 2");
    }

    @Test
    void aLoadThatIsOlderThanAnEventDoesNotTakeTheCountBack() {
        showAndRecord();
        Route load = tab.hold("**/query", () -> {
            tab.page.evaluate("LikeButton.refresh()");
            tab.skip(Duration.ofMillis(1));
        });
        APIResponse old = load.fetch();
        streams.awaitEvent(() -> LIKES.like("post", item, 2));
        tab.page.waitForRequestFinished(() -> load.fulfill(new Route.FulfillOptions().setResponse(old)));

        LIKES.like("post", item, 3);
        assertEndsHavingShown("false 0", "false 1", "false 2");
    }

    @Test
    void aHiddenPageHasNoStreamAndCatchesUpWhenItIsShown() {
        tab.show(button("a", item, LIVE));
        streams.assertOpen("post?bizIds=" + item);
        setHidden(true);
        assertThat(streams.open()).isEmpty();
        add(button("b", newId(), LIVE));
        tab.assertShows("b", false, "0");
        tab.skip(Duration.ofMinutes(2));
        assertThat(streams.opened()).isEqualTo(1);

        LIKES.like("post", item, 2);
        streams.awaitEvent(() -> setHidden(false));
        tab.assertShows("a", false, "1");
        LIKES.like("post", item, 3);
        tab.assertShows("a", false, "2");
    }

    @Test
    void oneStreamFollowsButtonsThatComeAndGoAndIsOpenedAgainOnlyForANewId() {
        long other = newId();
        tab.show(button("a", item, LIVE) + button("twin", item, "live") + button("b", other));
        streams.assertOpen("post?bizIds=" + item);
        tab.page.evaluate("b.toggleAttribute('live')");
        streams.assertOpen("post?bizIds=" + item + "," + other);

        tab.page.evaluate("a.removeAttribute('token'); twin.remove(); b.remove()");
        tab.skip(Duration.ofSeconds(1));
        add(button("b", other, LIVE));
        tab.assertShows("b", false, "0");
        tab.skip(Duration.ofSeconds(1));
        LIKES.like("post", other, 2);
        tab.assertShows("b", false, "1");
        assertThat(streams.opened()).isEqualTo(2);

        tab.page.evaluate("a.removeAttribute('live'); b.remove()");
        streams.assertOpen();
    }

    @Test
    void reactionsAndTextIdsAreLiveBesideIdsThatCannotBe() {
        String id = "/笔记 a+b&c=%2F#" + item;
        tab.show(live("heart", "note", id, "")
                + live("idea", "note", id, "reaction=idea")
                + live("comma", "note", "a," + item, "")
                + live("long", "note", "x".repeat(2049), "")
                + live("down", "answer", "00" + item, "reaction=down")
                + live("bad", "answer", "oops", ""));
        tab.eventually(() -> assertThat(streams.open())
                .hasSize(2)
                .contains("answer?bizIds=" + item)
                .noneMatch(stream -> stream.contains(",")));
        react("note", id, "idea");
        react("answer", Long.toString(item), "Down");
        tab.assertShows("idea", false, "1");
        tab.assertShows("down", false, "1");
        tab.assertShows("heart", false, "0");
        tab.click("comma");
        tab.assertShows("comma", true, "1");
        assertThat(streams.failed()).isZero();
    }

    @Test
    void aStreamTakesTwoHundredIdsOrAsManyAsFitInAnAddress() {
        tab.show(IntStream.range(0, 210)
                .mapToObj(i -> button("n" + i, newId(), LIVE)
                        + live("u" + i, "report", UUID.randomUUID().toString(), ""))
                .collect(joining()));
        tab.eventually(() -> assertThat(streams.open())
                .extracting(stream -> stream.split(",", -1).length)
                .containsExactlyInAnyOrder(200, 162));
        tab.assertShows("u209", false, "0");
    }

    @Test
    void aRefusedStreamIsAskedForAgainAfterGrowingPauses() {
        tab.page.route("**/live/**", route -> route.fulfill(new Route.FulfillOptions().setStatus(503)));
        tab.show(button("a", item, "") + "<script>Math.random = () => 0.5</script>");
        tab.assertShows("a", false, "0");
        stopClock();
        tab.page.evaluate("a.toggleAttribute('live')");
        tab.skip(Duration.ofSeconds(1));
        for (int seconds : List.of(2, 4, 8, 16, 32, 40, 40)) {
            int opened = streams.opened();
            tab.eventually(() -> assertThat(streams.failed()).isEqualTo(opened));
            tab.skip(Duration.ofSeconds(seconds).minusMillis(1));
            assertThat(streams.opened()).isEqualTo(opened);
            tab.skip(Duration.ofMillis(1));
            assertThat(streams.opened()).isEqualTo(opened + 1);
        }
        tab.page.unroute("**/live/**");
        LIKES.like("post", item, 2);
        tab.soon(() -> {
            tab.skip(Duration.ofMinutes(1));
            assertThat(tab.shown("a")).isEqualTo("false 1");
        });
        tab.assertEvents();
    }

    @Test
    @Tag("long")
    void afterACleanShutdownTheStreamGoesOnAtAnotherInstance() throws IOException {
        try (Application leaving = DEPLOYMENT.launch(Application.QUICK, Instance.SETTINGS);
                var balancer = new TcpProxy(leaving.port())) {
            tab.show(button("a", item, LIVE + " service-url=http://127.0.0.1:" + balancer.port()));
            streams.awaitFirstEvent();
            balancer.leadTo(SERVICE.port());
            leaving.stop();
            int loads = tab.queries().size();

            LIKES.like("post", item, 2);
            tab.assertShows("a", false, "1");
            LIKES.like("post", item, 3);
            tab.assertShows("a", false, "2");
            assertThat(streams.failed()).isPositive();
            assertThat(tab.queries()).hasSize(loads);
        }
    }

    /** Shows one live button, and notes all that it shows from then on. The page's time then passes only when a test says so. */
    private void showAndRecord() {
        tab.show(button("a", item, LIVE));
        streams.awaitFirstEvent();
        tab.page.evaluate("""
                () => {
                  const button = a.shadowRoot.querySelector('button');
                  window.shown = [];
                  const note = () => {
                    const now = `${button.ariaPressed} ${button.textContent}`;
                    if (now !== shown.at(-1)) shown.push(now);
                  };
                  new MutationObserver(note).observe(button, { subtree: true, childList: true, attributes: true });
                  note();
                }""");
        stopClock();
    }

    private void stopClock() {
        tab.page.clock().pauseAt(((Number) tab.page.evaluate("Date.now()")).longValue() + 60_000);
    }

    private void assertEndsHavingShown(String... states) {
        tab.soon(() -> assertThat(tab.shown("a")).isEqualTo(states[states.length - 1]));
        assertThat(tab.page.evaluate("shown")).isEqualTo(List.of(states));
    }

    /** Lets a held write reach the service, and returns what gives the page its reply. */
    private Runnable sendAndAwaitEvent(Route write) {
        var reply = new Route.FulfillOptions();
        streams.awaitEvent(() -> reply.setResponse(write.fetch()));
        return () -> write.fulfill(reply);
    }

    /** Playwright keeps every page visible, so the page is told what a browser would tell it. */
    private void setHidden(boolean hidden) {
        tab.page.evaluate("""
                hidden => {
                  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
                  document.dispatchEvent(new Event('visibilitychange'));
                }""", hidden);
    }

    private void add(String html) {
        tab.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", html);
    }

    private static String live(String name, String type, String id, String more) {
        return "<like-button id=%s biz-type=%s biz-id='%s' %s %s></like-button>"
                .formatted(name, type, id.replace("&", "&amp;"), more, LIVE);
    }

    private static void react(String type, String id, String reaction) {
        LIKES.as(2)
                .sendJson(
                        "POST",
                        "/api/v1/likes/" + type,
                        "{\"bizId\":\"%s\",\"liked\":true,\"reaction\":\"%s\"}".formatted(id, reaction))
                .ok();
    }
}
