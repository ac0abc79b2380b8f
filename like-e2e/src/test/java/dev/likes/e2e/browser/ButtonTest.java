package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.JWT;
import static dev.likes.e2e.browser.ButtonPage.USER;
import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Request;
import dev.likes.testkit.LikeHttp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The button's attributes and looks, and its place in a page. */
class ButtonTest {

    @AutoClose
    private final ButtonPage tab = new ButtonPage();

    private final long item = newId();

    @Test
    void twoButtonsOfOneItemAgreeAndFollowANewId() {
        long other = newId();
        LIKES.likeAll("post", other, 1, 5);
        tab.show(button("a", item) + button("b", item).replace("post", "POST"));
        tab.click("a");
        tab.assertEvents("like-changed " + item + " true");
        tab.assertShows("b", true, "1");

        tab.page.evaluate("id => b.setAttribute('biz-id', id)", Long.toString(other));
        tab.assertShows("b", false, "5");
        tab.assertShows("a", true, "1");
    }

    @Test
    void idsBeyondTheReachOfANumberStayDistinctAndLoadInOneRequestForEachType() {
        LIKES.likeAll("post", 9007199254740992L, 1, 2);
        LIKES.like("post", Long.MAX_VALUE, 9007199254740992L);
        tab.show(button("a", 9007199254740992L)
                + button("b", 9007199254740993L)
                + button("c", Long.MAX_VALUE)
                + button("d", 9007199254740993L).replace("post", "comment"));
        tab.assertShows("c", false, "1");
        tab.assertShows("d", false, "0");
        assertThat(tab.queries()).hasSize(2);

        tab.click("b");
        tab.assertEvents("like-changed 9007199254740993 true");
        tab.page.reload();
        tab.assertShows("a", false, "2");
        tab.assertShows("b", true, "1");
        tab.assertShows("d", false, "0");
        assertThat(LIKES.status("post", 9007199254740993L, USER)).isEqualTo(new LikeHttp.Status(true, 1));
        tab.assertFlawless("buttons");
    }

    @Test
    void idsThatTheTypeRefusesDisableTheirOwnButtonsInAFewRequests() {
        tab.show(button("a", item) + button("zero", 0) + "<like-button id=none biz-type=post></like-button>"
                + IntStream.range(0, 50)
                        .mapToObj(i -> "<like-button id=bad%d biz-type=post biz-id=oops%d token=%s></like-button>"
                                .formatted(i, i, JWT))
                        .collect(joining()));
        tab.assertShows("a", false, "0");
        tab.eventually(
                () -> assertThat(tab.page.locator("button:disabled").count()).isEqualTo(52));
        assertThat(tab.control("a").isEnabled()).isTrue();
        assertThat(tab.queries()).hasSize(3);
    }

    @Test
    void anIdWithLeadingZerosIsTheSameItem() {
        tab.show(button("a", item) + button("b", item).replace("biz-id=", "biz-id=00"));
        tab.assertShows("b", false, "0");
        tab.click("b");
        tab.assertShows("a", true, "1");
        tab.assertShows("b", true, "1");
    }

    @Test
    void aClickInsideALinkALabelOrACardLikesAndDoesNothingElse() {
        tab.show("""
                <a href=#left>Link %s</a> <label><input type=checkbox>Label %s</label>
                <div onclick="location.hash = 'left'">Card %s</div> <details><summary>Summary %s</summary></details>
                <a href=#left>Disabled <like-button id=off></like-button></a>""".formatted(button("a", item), button("b", newId()), button("c", newId()), button("d", newId())));
        for (String id : List.of("a", "b", "c", "d")) {
            tab.click(id);
            tab.assertShows(id, true, "1");
        }
        tab.control("a").press("Enter");
        tab.assertShows("a", false, "0");
        tab.page.locator("#off svg").click(new Locator.ClickOptions().setForce(true));
        assertThat(tab.page.url()).doesNotContain("left");
        assertThat(tab.page.locator(":checked, [open]").count()).isZero();
    }

    @Test
    void aShortCountNeverOverstatesAndTheExactOneIsInTheTitleAndTheName() {
        Instance.addLikes("post", item, 10_500);
        tab.show(button("a", item));
        tab.assertShows("a", false, "10K");
        assertThat(tab.control("a").getAttribute("title")).isEqualTo("10,500");
        assertThat(tab.control("a").getAttribute("aria-label")).isEqualTo("Like, 10,500");
        Map.of("zh", "1万", "not a language", "10K").forEach((language, count) -> {
            tab.page.evaluate("language => a.lang = language", language);
            tab.assertShows("a", false, count);
        });
    }

    @Test
    void withoutATokenItAsksForASignInAndThenTakesOneFromAFunctionAndTheKeyboard() {
        Instance.addLikes("post", item, 1234);
        tab.show("<style>::part(liked) { color: rgb(1, 2, 3) }</style><p lang=de>"
                + button("a", item, "label='Gefällt mir'"));
        tab.assertShows("a", false, "1.234");
        tab.page.keyboard().press("Tab");
        tab.page.keyboard().press("Enter");
        tab.assertEvents("like-sign-in-needed " + item + " click");
        tab.assertShows("a", false, "1.234");

        tab.page.evaluate("jwt => { LikeButton.token = async () => jwt }", JWT);
        tab.page.keyboard().press("Space");
        tab.assertEvents("like-sign-in-needed " + item + " click", "like-changed " + item + " true");
        assertThat(tab.control("a").getAttribute("aria-label")).isEqualTo("Gefällt mir, 1.235");
        assertThat(tab.control("a").evaluate("button => getComputedStyle(button).color"))
                .isEqualTo("rgb(1, 2, 3)");
    }

    @Test
    void itCatchesUpWhenTheUserComesBackToThePage() {
        tab.show(button("a", item));
        tab.assertShows("a", false, "0");
        LIKES.like("post", item, USER);
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
        tab.assertShows("a", true, "1");
    }

    @Test
    void itCallsAnotherAddressIfGivenOne() {
        String other = "http://localhost:" + SERVICE.port();
        tab.show(button("a", item, "service-url=" + other + "/"));
        tab.assertShows("a", false, "0");
        assertThat(tab.queries()).extracting(Request::url).containsExactly(other + "/api/v1/likes/post/query");
    }

    @Test
    void itCanBeLoadedTwiceAndAsAModule() {
        tab.show(button("a", item) + "<script type=module src=%s/like-button.js></script>".formatted(SERVICE.url()));
        tab.click("a");
        tab.assertEvents("like-changed " + item + " true");
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void itIsUnderEightKilobytesGzippedAndIsNotSentTwice() throws IOException {
        var script = SERVICE.http().get("/like-button.js");
        var bytes = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(bytes)) {
            gzip.write(script.text().getBytes(UTF_8));
        }
        assertThat(bytes.size()).isBetween(1000, 7999);
        assertThat(SERVICE.http()
                        .with("If-None-Match", script.header("ETag"))
                        .get("/like-button.js")
                        .status())
                .isEqualTo(304);
    }
}
