package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The button behind a gateway that serves like-service under a prefix, and knows the user from a cookie. */
class GatewayTest {

    @AutoClose
    private final ButtonPage tab = new ButtonPage();

    private final String gateway = tab.site.proxy(SERVICE.http());
    private final long item = newId();

    @Test
    void theButtonFollowsTheCookie() {
        tab.show(gateway, button("a", item, ""));
        tab.click("a");
        tab.assertEvents("like-sign-in-needed " + item + " click");

        tab.page.evaluate("document.cookie = 'user=21'; LikeButton.refresh()");
        tab.click("a");
        tab.assertEvents("like-sign-in-needed " + item + " click", "like-changed " + item + " true");
        assertThat(LIKES.status("post", item, 21).liked()).isTrue();

        tab.page.evaluate("document.cookie = 'user=22'; LikeButton.refresh()");
        tab.assertShows("a", false, "1");
    }

    @Test
    void aFailedClickIsRepeatedWhileTheUserStays() {
        heldClickOfUser21().abort();
        tab.soon(() -> assertThat(LIKES.status("post", item, 21).liked()).isTrue());
        tab.assertShows("a", true, "1");
    }

    /** The page says so, or the user has been to another tab. */
    @ParameterizedTest
    @ValueSource(strings = {"LikeButton.refresh()", "dispatchEvent(new Event('blur'))"})
    void aFailedClickIsNotRepeatedOnceTheCookieMayBeAnothers(String change) {
        Route like = heldClickOfUser21();
        tab.page.evaluate("document.cookie = 'user=22'; " + change);
        like.abort();
        tab.assertEvents("like-failed " + item + " click");

        LIKES.like("post", item, 23);
        tab.page.evaluate("dispatchEvent(new Event('focus'))");
        tab.assertShows("a", false, "1");
        assertThat(tab.writes()).hasSize(1);
    }

    private Route heldClickOfUser21() {
        tab.show(gateway, button("a", item, "") + "<script>document.cookie = 'user=21'</script>");
        tab.assertShows("a", false, "0");
        return tab.hold("**/likes/post", () -> tab.click("a"));
    }
}
