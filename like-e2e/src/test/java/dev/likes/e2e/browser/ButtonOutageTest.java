package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.PATIENCE;
import static dev.likes.e2e.browser.ButtonPage.USER;
import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whatever the network does, the user's last click arrives, and the button ends up showing what the service holds. */
class ButtonOutageTest {

    @AutoClose
    private final ButtonPage tab = new ButtonPage();

    private final long item = newId();
    private final String write = "**/likes/post";

    @Test
    void buttonsThatCouldNotLoadTryAgainWithGrowingPauses() {
        LIKES.like("post", item, USER);
        tab.page.route("**/query", Route::abort);
        tab.show(button("a", item) + """
                <script>
                  const tried = [];
                  const realFetch = fetch;
                  fetch = (...request) => (tried.push(Date.now()), realFetch(...request));
                </script>""");
        tab.soon(() -> assertThat((List<?>) tab.page.evaluate("tried")).hasSizeGreaterThanOrEqualTo(4));
        for (int i = 0; i < 3; i++) {
            assertThat(((Number) tab.page.evaluate("i => tried[i + 1] - tried[i]", i)).intValue())
                    .isGreaterThanOrEqualTo(790 << i);
        }

        tab.page.unroute("**/query");
        tab.soon(() -> assertThat(tab.shown("a")).isEqualTo("true 1"));
        tab.assertEvents("like-failed " + item + " load retrying");
    }

    @Test
    void theLastClickWinsThoughTheFirstRequestIsOvertaken() {
        showLoaded();
        Route like = tab.hold(write, () -> tab.click("a"));
        tab.assertShows("a", true, "1");
        tab.click("a");
        tab.assertEvents("like-changed " + item + " false");
        like.resume();

        tab.eventually(() -> assertThat(tab.writes()).hasSize(3));
        assertBothSay(false);
        tab.assertEvents("like-changed " + item + " false");
    }

    @Test
    void theLastClickWinsThoughARequestThatTimedOutLandsAfterIt() {
        showLoaded();
        tab.hold(write, () -> tab.click("a"));
        tab.click("a");
        tab.assertEvents("like-changed " + item + " false");
        int loads = tab.queries().size();
        tab.skip(PATIENCE);
        tab.soon(() -> assertThat(tab.queries()).hasSizeGreaterThan(loads + 2));

        LIKES.like("post", item, USER);
        assertBothSay(false);
    }

    @Test
    void clicksOnAFrozenServiceArriveOnceItResumes() {
        long twice = newId();
        tab.show(button("a", item) + button("b", twice));
        tab.assertShows("b", false, "0");
        SERVICE.pause();
        try {
            List.of("a", "b", "b").forEach(tab::click);
            tab.skip(PATIENCE);
            tab.assertEvents("like-failed " + item + " click retrying", "like-failed " + twice + " click retrying");
            tab.assertShows("a", false, "0");
            tab.skip(PATIENCE);
        } finally {
            SERVICE.resume();
        }
        assertBothSay(true);
        tab.soon(() -> assertThat(tab.page.evaluate("seen").toString()).contains("like-changed " + twice + " false"));
        tab.soon(() -> assertThat(LIKES.count("post", twice)).isZero());
        tab.assertShows("b", false, "0");
    }

    @Test
    void aLikeThatLandedThoughItsReplyWasLostShowsAfterAll() {
        showLoaded();
        Route like = tab.hold(write, () -> tab.click("a"));
        LIKES.like("post", item, USER);
        like.abort();
        assertBothSay(true);
        tab.assertEvents("like-failed " + item + " click retrying", "like-changed " + item + " true");
        assertThat(tab.writes()).hasSize(1);
    }

    @Test
    void aClickMadeOfflineRollsBackOnEveryButtonAndArrivesWithTheNetwork() {
        tab.show(button("a", item) + button("b", item));
        tab.assertShows("a", false, "0");
        tab.page.context().setOffline(true);
        tab.click("b");
        tab.assertEvents("like-failed " + item + " click retrying");
        tab.assertShows("a", false, "0");
        tab.assertShows("b", false, "0");
        tab.page.context().setOffline(false);
        assertBothSay(true);
    }

    @Test
    void aClickIsRepeatedAfterAnOverloadButNotAfterARefusal() {
        showLoaded();
        answer(tab.hold(write, () -> tab.click("a")), 403);
        tab.assertEvents("like-failed " + item + " click");
        tab.eventually(() -> assertThat(tab.queries()).hasSize(2));
        tab.skip(PATIENCE);
        assertBothSay(false);
        assertThat(tab.writes()).hasSize(1);

        answer(tab.hold(write, () -> tab.click("a")), 429);
        assertBothSay(true);
        answer(tab.hold(write, () -> tab.click("a")), 503);
        assertBothSay(false);
    }

    @Test
    void aClickArrivesThoughItsButtonIsGone() {
        showLoaded();
        Route like = tab.hold(write, () -> tab.click("a"));
        tab.page.evaluate("a.remove()");
        like.abort();
        tab.soon(() -> assertThat(LIKES.count("post", item)).isEqualTo(1));
        tab.assertEvents("like-failed " + item + " click retrying", "like-changed " + item + " true");
    }

    @Test
    void aClickThatWaitsForItsNextTryIsSentWhenThePageIsLeft() {
        showLoaded();
        // Without a load there is no next try.
        tab.page.evaluate("""
                () => {
                  const realFetch = fetch;
                  let failed = false;
                  fetch = (url, request) => (failed && !url.endsWith('/query') ? realFetch(url, request) : (failed = true, Promise.reject(new TypeError())));
                }""");
        tab.click("a");
        tab.assertEvents("like-failed " + item + " click retrying");
        assertThat(LIKES.count("post", item)).isZero();
        tab.page.navigate(tab.site.serve("/next", "text/html", "<title>Next</title>"));
        tab.eventually(() -> assertThat(LIKES.count("post", item)).isEqualTo(1));
    }

    @Test
    void aLoadThatAClickOvertookDoesNotUndoIt() {
        showLoaded();
        Route load = tab.hold("**/query", () -> tab.page.evaluate("LikeButton.refresh()"));
        var before = load.fetch();
        tab.click("a");
        tab.assertEvents("like-changed " + item + " true");
        tab.page.waitForRequestFinished(() -> load.fulfill(new Route.FulfillOptions().setResponse(before)));
        tab.skip(PATIENCE);
        assertThat(tab.shown("a")).isEqualTo("true 1");
    }

    private void showLoaded() {
        tab.show(button("a", item));
        tab.assertShows("a", false, "0");
    }

    private void assertBothSay(boolean liked) {
        tab.soon(() -> {
            assertThat(LIKES.status("post", item, USER).liked())
                    .as("the service")
                    .isEqualTo(liked);
            assertThat(tab.shown("a")).isEqualTo(liked ? "true 1" : "false 0");
        });
    }

    private static void answer(Route request, int status) {
        request.fulfill(
                new Route.FulfillOptions().setStatus(status).setHeaders(Map.of("Access-Control-Allow-Origin", "*")));
    }
}
