package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.PATIENCE;
import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.newId;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.likes.testkit.Deployment;
import java.time.Instant;
import java.util.Date;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The button shows the current user's hearts, and sends a click only as the user who made it. */
class ButtonUsersTest {

    private static final String FIRST = Deployment.jwtOf(11);
    private static final String SECOND = Deployment.jwtOf(12);

    @AutoClose
    private final ButtonPage tab = new ButtonPage();

    private final long item = newId();
    private final String write = "**/likes/post";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.setAttribute('token', jwt)",
                "a.token = jwt",
                "a.token = () => jwt",
                "LikeButton.token = jwt",
                "window.current = jwt; LikeButton.token ??= async () => current; LikeButton.refresh()"
            })
    void clicksThatAreStillUnderWayStayTheirUsersAfterASwitch(String signIn) {
        LIKES.like("post", item, 12);
        tab.show(button("a", item, ""));
        tab.page.evaluate("jwt => { " + signIn + " }", FIRST);
        tab.assertShows("a", false, "1");
        Route like = tab.hold(write, () -> tab.click("a"));
        Route unlike = tab.hold(write, () -> tab.click("a"));

        tab.page.evaluate("jwt => { " + signIn + " }", SECOND);
        tab.assertShows("a", true, "1");
        tab.page.waitForRequestFinished(like::resume);
        tab.eventually(() -> assertThat(LIKES.count("post", item)).isEqualTo(2));
        unlike.abort();

        tab.soon(() -> assertThat(LIKES.status("post", item, 11).liked()).isFalse());
        assertThat(LIKES.status("post", item, 12).liked()).isTrue();
        assertThat(tab.writes())
                .allMatch(request -> request.headers().get("authorization").equals("Bearer " + FIRST));
        assertThat(tab.shown("a")).startsWith("true");
        tab.assertEvents();
    }

    @Test
    void aClickIsDroppedIfTheUserChangesWhileTheTokenFunctionRuns() {
        showWithFunction(FIRST);
        tab.page.evaluate("() => { token = new Promise(resolve => window.give = resolve) }");
        tab.click("a");
        tab.page.evaluate("jwt => { LikeButton.refresh(); give(jwt) }", SECOND);
        tab.assertEvents("like-failed " + item + " click");
        tab.assertShows("a", false, "0");
        assertThat(tab.writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new Promise(() => {})",
                "{ then() { throw new Error('No session') } }",
                "{ then: (_, fail) => fail() }"
            })
    void aTokenFunctionThatHangsOrThrowsRollsBackAndHoldsUpNoLaterClick(String broken) {
        showWithFunction(FIRST);
        tab.page.evaluate("() => { token = " + broken + " }");
        tab.click("a");
        tab.skip(PATIENCE);
        tab.assertEvents("like-failed " + item + " click");
        tab.assertShows("a", false, "0");

        tab.page.evaluate("jwt => token = jwt", FIRST);
        tab.click("a");
        tab.assertEvents("like-failed " + item + " click", "like-changed " + item + " true");
    }

    @Test
    void whileTheTokenFunctionThrowsTheCountsShowAndTheHeartsFollowLater() {
        LIKES.like("post", item, 11);
        tab.show(button("a", item, "") + "<script>LikeButton.token = () => token</script>");
        tab.assertShows("a", false, "1");
        tab.assertEvents("like-failed " + item + " load retrying");
        tab.page.evaluate("jwt => window.token = jwt", FIRST);
        tab.soon(() -> assertThat(tab.shown("a")).isEqualTo("true 1"));
    }

    @Test
    void signingOutPutsTheHeartOutEvenWithoutTheNetwork() {
        LIKES.like("post", item, 11);
        tab.show(button("a", item, "token=" + FIRST));
        tab.assertShows("a", true, "1");
        tab.page.context().setOffline(true);
        tab.page.evaluate("a.token = null");
        tab.assertShows("a", false, "1");
    }

    @Test
    void anExpiredTokenStillShowsCountsAndAClickAsksForASignIn() {
        LIKES.like("post", item, 11);
        tab.show(button("a", item, "token=" + firstUsersToken(-3600)));
        tab.assertShows("a", false, "1");
        tab.click("a");
        tab.assertEvents("like-sign-in-needed " + item + " click");
        tab.assertShows("a", false, "1");
    }

    @Test
    void aClickIsRepeatedWithItsUsersRenewedToken() {
        showWithFunction(FIRST);
        Route like = tab.hold(write, () -> tab.click("a"));
        String renewed = firstUsersToken(7200);
        tab.page.evaluate("jwt => token = jwt", renewed);
        like.abort();
        tab.soon(() -> assertThat(LIKES.count("post", item)).isEqualTo(1));
        tab.assertShows("a", true, "1");
        assertThat(tab.writes().get(1).headers()).containsEntry("authorization", "Bearer " + renewed);
    }

    private void showWithFunction(String jwt) {
        tab.show(button("a", item, "")
                + "<script>let token = '%s'; LikeButton.token = () => token</script>".formatted(jwt));
        tab.assertShows("a", false, "0");
    }

    private static String firstUsersToken(long secondsLeft) {
        return Deployment.jwt(
                Deployment.JWT_SECRET,
                new JWTClaimsSet.Builder()
                        .subject("11")
                        .expirationTime(Date.from(Instant.now().plusSeconds(secondsLeft)))
                        .build());
    }
}
