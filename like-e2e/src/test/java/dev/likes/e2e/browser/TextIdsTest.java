package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ConsolePage.card;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.likes.testkit.Deployment;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The button and the console, with ids that are not numbers. */
class TextIdsTest {

    private static final List<String> AWKWARD = List.of(
            "<img src=x onerror=alert(1)>", "=1+1", "a\"b,c", "'; --", "{$gt:\"\"}", "a;b?c#d%2F" + "x".repeat(500));

    private static final Instant EXPIRY = Instant.parse("2100-01-01T00:00:00Z");

    @Test
    void theButtonLikesTheSameItemAsThePathAndAnImportDo() {
        String id = "/posts/中文 1";
        like(id, "path");
        LIKES.importCsv("page", "biz_id,user_id\n" + id + ",import\n").ok();
        try (var tab = new ButtonPage()) {
            show(tab, "page", List.of(id, "/posts/%E4%B8%AD%E6%96%87 1"));
            tab.assertShows("b0", false, "2");
            tab.click("b0");
            tab.assertEvents("like-changed " + id + " true");
            tab.assertShows("b1", false, "0");
            assertThat(LIKES.service()
                            .get("/api/v1/likes/page?bizIds=" + encode(id))
                            .ok()
                            .at("/items/0/count")
                            .intValue())
                    .isEqualTo(3);
        }
    }

    @Test
    void everyTextIsAnItemOfItsOwnAndAllLoadInOneRequest() {
        List<String> ids = List.of("a", "A", "7", "007", "0", ".", "..", "query", "a,b", "👍", "<b>\"'");
        try (var tab = new ButtonPage()) {
            show(tab, "page", ids);
            tab.assertShows("b0", false, "0");
            assertThat(tab.queries()).hasSize(1);
            tab.page.evaluate(
                    "document.querySelectorAll('like-button').forEach(like => like.shadowRoot.querySelector('button').click())");
            tab.eventually(() -> assertThat((List<?>) tab.page.evaluate("seen")).hasSameSizeAs(ids));
            tab.page.reload();
            IntStream.range(0, ids.size()).forEach(i -> tab.assertShows("b" + i, true, "1"));
            assertThat(tab.errors).isEmpty();
        }
    }

    @Test
    void aUuidIsOneItemInAnyCaseAndOtherIdsDisableOnlyTheirOwnButtons() {
        String id = UUID.randomUUID().toString();
        try (var tab = new ButtonPage()) {
            show(tab, "report", List.of(id, id.toUpperCase(Locale.ROOT), "42", "slug"));
            tab.assertShows("b1", false, "0");
            tab.click("b1");
            tab.assertShows("b0", true, "1");
            tab.assertShows("b1", true, "1");
            tab.eventually(() ->
                    assertThat(tab.page.locator("button:disabled").count()).isEqualTo(2));
        }
    }

    @Test
    void theConsoleShowsAwkwardIdsAsTextAndImportsItsOwnExport(@TempDir Path directory) {
        // Enough likes to be among the most liked.
        AWKWARD.forEach(id -> IntStream.range(0, 5).forEach(user -> like(id, "<i>" + user + "/%")));
        try (var tab = new ConsolePage()) {
            tab.signIn(SERVICE.url(), "page");
            tab.eventually(() -> assertThat(tab.texts(card("page") + " td:first-child"))
                    .hasSize(5)
                    .isSubsetOf(AWKWARD));
            tab.lookUp("item", AWKWARD.get(5));
            tab.assertText("#found h3", "Likes of page " + AWKWARD.get(5) + ": 5");
            tab.assertSays("#found", "<i>0/%");
            tab.lookUp("item", "..");
            tab.assertSays("#found", "Likes of page ..: 1");
            tab.lookUp("user", "<i>0/%");
            tab.eventually(
                    () -> assertThat(tab.texts("#found td:first-child")).containsExactlyInAnyOrderElementsOf(AWKWARD));
            assertThat(tab.page.locator("main img, main i").count()).isZero();
            tab.assertFits("console-text-ids");

            tab.choose(directory.resolve("export.csv"), tab.export());
            tab.press("import");
            tab.assertSays("#outcome", "Added0", "Rejected0");
            assertThat(tab.errors).isEmpty();
        }
    }

    @Test
    void theConsoleMergesItemsAndUsersOnceTheOperatorConfirms() {
        like("/old name", "ann");
        like("/old name", "bob");
        like("/new", "bob");
        try (var tab = new ConsolePage()) {
            tab.signIn(SERVICE.url(), "page");
            tab.page.onceDialog(Dialog::dismiss);
            merge(tab, "item", "/old name", "/new");
            tab.assertSays("#outcome", "Nothing was moved");

            tab.page.onDialog(Dialog::accept);
            tab.press("merge");
            tab.assertSays("#outcome", "Moved1", "Dropped1");
            merge(tab, "user", "ann", "auth0|ann");
            tab.assertSays("#outcome", "Moved1", "Dropped0");
            tab.lookUp("item", "/new");
            tab.eventually(
                    () -> assertThat(tab.texts("#found td:first-child")).containsExactlyInAnyOrder("auth0|ann", "bob"));

            tab.page.selectOption("[name=erase]", "type");
            tab.page.fill("[name=erased]", "auth0|ann");
            tab.press("erase");
            tab.assertSays("#outcome", "Removed 1 like of user auth0|ann in page");
            tab.page.selectOption("[name=erase]", "item");
            tab.page.fill("[name=erased]", "/new");
            tab.press("erase");
            tab.assertSays("#outcome", "Removed 1 like of page /new");
        }
    }

    private static void merge(ConsolePage tab, String what, String from, String into) {
        tab.page.selectOption("[name=merge]", what);
        tab.page.fill("[name=from]", from);
        tab.page.fill("[name=into]", into);
        tab.press("merge");
    }

    private static void show(ButtonPage tab, String type, List<String> ids) {
        tab.show(IntStream.range(0, ids.size())
                .mapToObj(i -> "<like-button id=b%d biz-type=%s biz-id=\"%s\" token='%s'></like-button>"
                        .formatted(i, type, ids.get(i).replace("\"", "&quot;"), tokenOf("auth0|reader")))
                .collect(joining()));
    }

    private static void like(String id, String user) {
        LIKES.service()
                .with("X-User-Id", user)
                .send("PUT", "/api/v1/likes/page/" + encode(id))
                .ok();
    }

    private static String encode(String id) {
        return URLEncoder.encode(id, UTF_8).replace("+", "%20");
    }

    private static String tokenOf(String user) {
        return Deployment.jwt(
                Deployment.JWT_SECRET,
                new JWTClaimsSet.Builder()
                        .subject(user)
                        .expirationTime(Date.from(EXPIRY))
                        .build());
    }
}
