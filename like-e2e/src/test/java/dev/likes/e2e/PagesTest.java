package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The demo's pages and the operator's, in real Chromium. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PagesTest {

    private static final String MARKUP = "<img src=x onerror=alert(1)><b>hi</b>";

    private final Deployment deployment = new Deployment();

    @AutoClose
    private final Application service = deployment.launch(
            Application.QUICK, "likes.cors.allowed-origins=*", "likes.types.comment.durability=write-through");

    @AutoClose
    private final Application demo =
            deployment.launchDemo(Servers.shared().mysql().database(deployment.keyPrefix() + "_demo"), service.url());

    private final LikeHttp likes = new LikeHttp(service.url());

    @Test
    void aClickShowsLiveAtOnceAndInTheColumnAfterTheFlush() {
        try (var tab = new Tab()) {
            Page page = tab.page;
            page.navigate(demo.url());
            Locator card = page.locator("article[data-id='2']");
            assertText(card.locator("like-button button"), "0");
            card.locator("like-button").click();
            eventually(() -> assertThat(likes.status("article", 2, 1).liked()).isTrue());
            assertText(card.locator("like-button button"), "1");
            assertText(card.locator(".column b"), "0");
            likes.flush();
            assertText(card.locator(".column b"), "1");
            tab.assertPresentable("feed");

            for (String list : List.of("Most liked", "My likes")) {
                page.locator("nav").getByText(list).click();
                assertText(page.locator("h1"), list);
                assertText(card.locator("button[aria-pressed=true]"), "1");
                tab.assertPresentable(list.toLowerCase(Locale.ROOT).replace(' ', '-'));
            }
            page.selectOption("#user", "2");
            eventually(() -> assertThat(page.locator(".lead").textContent()).startsWith("Nothing here"));
        }
    }

    @Test
    void aCommentWithMarkupShowsAsTextAndClimbsWithItsLikes() {
        try (var tab = new Tab()) {
            Page page = tab.page;
            page.navigate(demo.url() + "/#/articles/1");
            page.fill("#comment", MARKUP);
            page.click("form button");
            assertText(page.locator(".rows .body").last(), MARKUP);
            page.locator(".rows like-button").last().click();
            assertText(page.locator(".rows .body").first(), MARKUP);
            assertThat(page.locator("main img").count()).isZero();
            tab.assertPresentable("article");
        }
    }

    @Test
    void theOperatorSignsInWatchesLooksUpImportsVerifiesAndExports(@TempDir Path directory) throws IOException {
        try (var tab = new Tab()) {
            Page page = tab.page;
            page.navigate(service.url() + "/console");
            tab.assertPresentable("console-sign-in");
            page.fill("[name=token]", Deployment.ADMIN_TOKEN);
            page.keyboard().press("Enter");

            likes.flush();
            likes.likeAll("article", 9007199254740993L, 101, 112);
            Locator article = page.locator("#types section").first();
            assertText(article.locator("dd").first(), "12");
            assertText(article.locator("tbody td").first(), "9007199254740993");
            page.click("[value=flush]");
            assertText(article.locator("dd").first(), "0");

            page.fill("[name=key]", "9007199254740993");
            page.click("#lookup button");
            assertText(page.locator("#found h3"), "Likes of article 9007199254740993: 12");
            page.click("#found button");
            eventually(() -> assertThat(page.locator("#found tbody tr").count()).isEqualTo(2));
            page.selectOption("[name=what]", "user");
            page.fill("[name=key]", "101");
            page.click("#lookup button");
            assertText(page.locator("#found td").first(), "9007199254740993");

            page.click("[value=verify]");
            assertText(page.locator("#outcome dd").last(), "0");
            assertThat(Files.readString(page.waitForDownload(() -> page.click("[value=export]"))
                            .path()))
                    .startsWith("biz_id,user_id,liked_at\n")
                    .contains("9007199254740993,101,");

            importFile(page, directory.resolve("likes.csv"), "biz_id,user_id,<i>x</i>\n77,1,\n" + MARKUP + ",2,\n");
            eventually(() -> assertThat(page.locator("#outcome").textContent())
                    .contains("Added1", "Rejected1", MARKUP, "<i>x</i>"));
            assertThat(page.locator("#outcome img, #outcome b, #outcome i").count())
                    .isZero();
            eventually(() ->
                    assertThat(article.locator("h3").first().textContent()).doesNotContain(": 0 likes"));
            tab.assertPresentable("console");

            // The refusal comes while the browser is still sending.
            importFile(page, directory.resolve("other.csv"), "1,2\n".repeat(5_000_000));
            eventually(() -> assertThat(page.locator("#outcome").textContent()).contains("lacks biz_id"));
        }
    }

    @Test
    void aWrongAdminTokenIsSaidToBeWrong() {
        try (var tab = new Tab()) {
            tab.page.navigate(service.url() + "/console/");
            tab.page.fill("[name=token]", "not-the-admin-token");
            tab.page.keyboard().press("Enter");
            assertText(tab.page.locator("#problem"), "That is not the admin token.");
            assertThat(tab.page.locator("#console").isVisible()).isFalse();
        }
    }

    /** Chromium reads the file from disk: Playwright takes most of its timeout to pass megabytes in memory. */
    private static void importFile(Page page, Path file, String content) throws IOException {
        page.setInputFiles("[name=file]", Files.writeString(file, content));
        page.click("[value=import]");
    }

    private static void assertText(Locator locator, String text) {
        eventually(() -> assertThat(locator.textContent()).isEqualTo(text));
    }
}
