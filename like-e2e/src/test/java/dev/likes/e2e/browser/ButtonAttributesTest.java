package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.JWT;
import static dev.likes.e2e.browser.ButtonPage.USER;
import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ForcedColors;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.likes.e2e.Docs;
import dev.likes.testkit.Deployment;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The button on pages that a server renders, in forms, and in lists that scroll. */
class ButtonAttributesTest {

    @AutoClose
    private final ButtonPage tab = new ButtonPage();

    private final long item = newId();

    @Test
    void theDocsRenderedTagShowsBeforeTheScriptAndTheServiceAndClicksThroughTheSitesRoute() {
        tab.site.takeClicks("/my-likes", LIKES.as(USER));
        String tag = Docs.block("button.md", "html", "/my-likes")
                .replace("article", "post")
                .replace("42", Long.toString(item));
        String address = tab.site.serve(
                "/", "text/html", "<!doctype html><link rel=icon href=data:,><main id=a>" + tag + "</main>");
        tab.page.navigate(address);
        assertThat(tab.page.innerText("main")).isEqualTo("♥ 7");
        LIKES.like("post", item, USER);

        Route load = tab.hold(
                "**/query",
                () -> tab.page.addScriptTag(new Page.AddScriptTagOptions().setUrl(SERVICE.url() + "/like-button.js")));
        tab.assertShows("a", true, "7");
        load.resume();
        tab.assertShows("a", true, "1");

        tab.click("a");
        tab.eventually(() -> assertThat(LIKES.count("post", item)).isZero());
        tab.assertShows("a", false, "0");
        assertThat(tab.writes()).singleElement().extracting(Request::url).isEqualTo(address + "my-likes");
    }

    @Test
    void anAttributeAFieldsetAndALockDisableItAndLeaveTheCount() {
        long locked = newId();
        LIKES.like("post", item, 1);
        LIKES.service()
                .sendJson("PUT", "/api/v1/items/post/" + locked, "{\"state\":\"locked\"}")
                .ok();
        tab.show(button("a", item, "disabled token=" + JWT) + "<fieldset disabled>" + button("b", item) + "</fieldset>"
                + button("c", locked));

        Map.of("a", "1", "b", "1", "c", "0").forEach((id, count) -> {
            tab.assertShows(id, false, count);
            assertThat(tab.control(id).evaluate("button => button.disabled")).isEqualTo(true);
        });
        tab.page.evaluate("document.querySelector('fieldset').disabled = false");
        tab.click("b");
        tab.assertShows("a", true, "2");
    }

    @Test
    void aRetryOfARowThatHasScrolledAwayHasTheRenewedToken() {
        tab.show(button("a", item, ""));
        tab.page.evaluate("jwt => { window.jwt = jwt; a.token = () => window.jwt }", expiring(60));
        tab.assertShows("a", false, "0");
        tab.hold("**/likes/post", () -> tab.click("a"))
                .fulfill(new Route.FulfillOptions()
                        .setStatus(503)
                        .setHeaders(Map.of("Access-Control-Allow-Origin", "*")));
        String renewed = expiring(3600);

        tab.page.evaluate("jwt => { a.remove(); window.jwt = jwt }", renewed);

        tab.soon(() -> assertThat(LIKES.status("post", item, USER).liked()).isTrue());
        assertThat(tab.writes())
                .last()
                .extracting(write -> write.headers().get("authorization"))
                .isEqualTo("Bearer " + renewed);
    }

    @Test
    void withForcedColoursASlottedIconShowsThatItIsPressed() {
        tab.page.emulateMedia(new Page.EmulateMediaOptions().setForcedColors(ForcedColors.ACTIVE));
        tab.show(button("a", item).replace("></", "><span slot=icon>👏</span></"));
        String border = "button => getComputedStyle(button).borderTopWidth";
        assertThat(tab.control("a").evaluate(border)).isEqualTo("1px");

        tab.click("a");

        tab.assertShows("a", true, "1");
        assertThat(tab.control("a").evaluate(border)).isEqualTo("3px");
    }

    @Test
    void scrollingAVirtualListCostsAFewRequestsAndARowAddedAtTheTopIsLive() {
        var streams = new Streams(tab);
        tab.show("");
        tab.page.evaluate("""
                async () => {
                  const main = document.querySelector('main');
                  window.row = (id) => `<div><like-button live id=r${id} biz-type=post biz-id=${id}></like-button></div>`;
                  for (let id = 500000; id < 500300; id += 2) {
                    main.insertAdjacentHTML('beforeend', row(id) + row(id + 1));
                    while (main.children.length > 12) main.firstChild.remove();
                    await new Promise((next) => setTimeout(next, 16));
                  }
                }""");
        tab.assertShows("r500299", false, "0");
        assertThat(tab.queries()).hasSizeLessThan(15);
        assertThat(streams.opened()).isLessThan(5);

        tab.page.evaluate("""
                id => document.querySelector('main').insertAdjacentHTML('beforeend', Array.from({ length: 300 }, (_, i) => row(600000 + i)).join(''))""");
        tab.eventually(
                () -> assertThat(streams.open()).singleElement().asString().contains("600100"));
        tab.page.evaluate(
                "id => document.querySelector('main').insertAdjacentHTML('afterbegin', row(id))", Long.toString(item));
        tab.eventually(
                () -> assertThat(streams.open()).singleElement().asString().containsPattern("[=,]" + item + ","));
    }

    @Test
    void theTokenThatWasSetLastWinsAndWithoutOneThePromptComesAtOnce() {
        tab.show(button("a", item, ""));
        tab.assertShows("a", false, "0");
        tab.click("a");
        tab.assertEvents("like-sign-in-needed " + item + " click");
        assertThat(tab.writes()).isEmpty();

        tab.page.evaluate(
                "([first, last]) => { a.token = first; a.setAttribute('token', last) }",
                List.of(Deployment.jwtOf(1), JWT));
        tab.click("a");

        tab.eventually(
                () -> assertThat(LIKES.status("post", item, USER).liked()).isTrue());
    }

    private static String expiring(int seconds) {
        return Deployment.jwt(
                Deployment.JWT_SECRET,
                new JWTClaimsSet.Builder()
                        .subject(Long.toString(USER))
                        .expirationTime(Date.from(Instant.now().plusSeconds(seconds)))
                        .build());
    }
}
