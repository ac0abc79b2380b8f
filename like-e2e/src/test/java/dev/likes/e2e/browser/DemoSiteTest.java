package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.Instance.DEPLOYMENT;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.WaitUntilState;
import dev.likes.testkit.Application;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Servers;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** business-demo's pages. People copy a demo, so it has to get failures right too. */
@Tag("long")
class DemoSiteTest {

    private static final String MARKUP = "<img src=x onerror=alert(1)><b>hi</b>";
    private static final MySqlDatabase DATABASE = Servers.shared().mysql().database(DEPLOYMENT.keyPrefix() + "_demo");

    @AutoClose
    private static final Application DEMO = DEPLOYMENT.launchDemo(DATABASE, SERVICE.url());

    @AutoClose
    private final Tab tab = new Tab();

    private final Page page = tab.page;

    @Test
    void aClickShowsLiveAtOnceAndInTheColumnAfterTheFlush() {
        open("");
        tab.assertText(heart(2), "0");
        page.click(heart(2));
        tab.eventually(() -> assertThat(LIKES.status("article", 2, 1).liked()).isTrue());
        tab.assertText(heart(2), "1");
        tab.assertText(card(2) + ".column b", "0");
        LIKES.flush();
        tab.assertText(card(2) + ".column b", "1");
        tab.assertFlawless("feed");

        for (String list : List.of("Most liked", "My likes")) {
            page.click("header a:text('" + list + "')");
            tab.assertText("h1", list);
            tab.assertText(heart(2) + "[aria-pressed=true]", "1");
        }
        tab.assertFlawless("my-likes");
        page.selectOption("#user", "");
        tab.assertSays(".lead", "Pick a demo user");
    }

    @Test
    void anAuthorCannotVoteOnTheirCommentButSeesItsVotesAndAnArticleCanBeLocked() {
        DATABASE.execute("INSERT INTO article (id, title, author, body) VALUES (70, 'Ruled', 'A writer', 'Text')");
        open("#/articles/70");
        page.selectOption("#user", "3");
        page.fill("#comment", "Mine");
        page.click("form button");
        page.click(".rows like-button button");
        tab.assertSays("#notice", "your own comment");
        LIKES.like("comment", Long.parseLong(page.getAttribute(".rows article", "data-id")), 7);
        LIKES.flush();

        page.click(".moderation button");
        tab.assertText(".moderation button", "Unlock this article");
        tab.eventually(() -> assertThat(page.isDisabled(heart(70))).isTrue());
        page.click(".moderation button");
        tab.assertText(".moderation button", "Lock this article");
        assertThat(LIKES.like("article", 70, 7).get("count").longValue()).isEqualTo(1);
        LIKES.unlike("article", 70, 7);

        page.click("header a:text('My likes')");
        tab.assertSays(".received", "received 1 👍 and 0 👎");
    }

    @Test
    void twoWindowsSeeEachOthersLikesWithoutAskingAndNameTheNewestLiker() {
        DATABASE.execute("INSERT INTO article (id, title, author, body) VALUES (50, 'Shared', 'A writer', 'Text')");
        Instance.addLikes("article", 50, 12);
        try (var second = new Tab()) {
            open("");
            second.page.navigate(DEMO.url());
            second.page.selectOption("#user", "2");
            second.assertText(heart(50), "12");
            second.eventually(() -> assertThat(second.requests)
                    .anyMatch(request -> request.url().contains("/live/")));
            second.requests.clear();

            page.click(heart(50));
            second.assertText(heart(50) + "[aria-pressed=false]", "13");
            second.assertText(card(50) + ".likers", "Demo user 1 and 12 others");
            assertThat(second.requests).noneMatch(request -> request.url().startsWith(SERVICE.url()));

            second.page.click(card(50) + "[reaction=clap]");
            tab.assertText(card(50) + "[reaction=clap] button[aria-pressed=false]", "1");
            tab.assertText(card(3) + ".likers", "Nobody likes this yet");
        } finally {
            DATABASE.execute("DELETE FROM article WHERE id = 50");
            LIKES.service().send("DELETE", "/api/v1/likes/article/50/users").ok();
        }
    }

    @Test
    void trendingCountsOnlyThisWeeksLikes() {
        DATABASE.execute("INSERT INTO article (id, title, author, body)"
                + " VALUES (60, 'A classic', 'A writer', 'Text'), (61, 'News', 'A writer', 'Text')");
        try {
            LIKES.importCsv(
                            "article",
                            IntStream.rangeClosed(11, 19)
                                    .mapToObj(user -> "60," + user + ",2020-01-01T00:00:00Z")
                                    .collect(joining("\n", "biz_id,user_id,liked_at\n", "")))
                    .ok();
            LIKES.likeAll("article", 60, 21, 22);
            LIKES.likeAll("article", 61, 21, 23);
            LIKES.flush();
            open("#/popular");
            tab.eventually(() -> assertThat(tab.texts(".rows h2")).startsWith("A classic", "News"));
            page.click("header a:text('Trending')");
            tab.eventually(() -> assertThat(tab.texts(".rows h2")).startsWith("News", "A classic"));
            tab.assertText(card(60) + ".trend", "2 this week");
            tab.assertText(heart(60), "11");
            tab.assertFlawless("trending");
        } finally {
            DATABASE.execute("DELETE FROM article WHERE id IN (60, 61)");
            List.of(60, 61)
                    .forEach(id -> LIKES.service()
                            .send("DELETE", "/api/v1/likes/article/" + id + "/users")
                            .ok());
        }
    }

    @Test
    void everyListOfArticlesPages() {
        DATABASE.execute(IntStream.rangeClosed(101, 125)
                .mapToObj(id -> "(%d, 'Article %d', 'A writer', 'Text')".formatted(id, id))
                .collect(joining(",", "INSERT INTO article (id, title, author, body) VALUES ", "")));
        try {
            IntStream.rangeClosed(101, 125).forEach(id -> LIKES.like("article", id, 3));
            open("");
            page.selectOption("#user", "3");
            for (String list : List.of("Feed", "Most liked", "My likes")) {
                page.click("header a:text('" + list + "')");
                tab.assertText("h1", list);
                tab.eventually(() -> assertThat(tab.texts(".rows h2")).hasSize(20));
                List<String> first = tab.texts(".rows h2");
                page.click("[rel=next]");
                tab.eventually(
                        () -> assertThat(tab.texts(".rows h2")).isNotEmpty().doesNotContainAnyElementsOf(first));
                assertThat(first.stream()
                                        .filter(title -> title.startsWith("Article "))
                                        .count()
                                + tab.texts(".rows h2:has-text('Article 1')").size())
                        .isEqualTo(25);
                assertThat(tab.texts("#pager a")).containsExactly("First page");
            }
        } finally {
            DATABASE.execute("DELETE FROM article WHERE id > 100");
        }
    }

    @Test
    void aCommentAfterTheHundredthShowsAsTextAndIsPostedOnceOnADoubleClick() {
        DATABASE.execute("INSERT INTO comment (article_id, author, body) VALUES "
                + "(5, 'A reader', 'Text'),".repeat(99) + "(5, 'A reader', 'Text')");
        open("#/articles/5");
        page.fill("#comment", MARKUP);
        page.evaluate("() => { const post = document.querySelector('form button'); post.click(); post.click() }");
        tab.eventually(() -> assertThat(tab.texts(".rows .body")).containsExactly(MARKUP));
        assertThat(tab.requests)
                .filteredOn(request ->
                        request.method().equals("POST") && request.url().endsWith("/comments"))
                .hasSize(1);
        assertThat(page.locator("main img").count()).isZero();
        assertThat(page.inputValue("#comment")).isEmpty();
    }

    @Test
    void aCommentThatIsVotedOnStaysInItsPlaceUntilThePageIsOpenedAgain() {
        open("#/articles/1");
        tab.assertText(".rows " + heart(3), "0");
        page.press(".rows " + heart(3), "Enter");

        tab.assertText(".rows " + card(3) + ".column", "score 1");
        assertThat(page.locator(".rows article").last().getAttribute("data-id")).isEqualTo("3");
        assertThat(page.evaluate("document.activeElement.getAttribute('biz-id')"))
                .isEqualTo("3");
        tab.assertFlawless("article");
        page.reload();
        assertThat(page.locator(".rows article").first().getAttribute("data-id"))
                .isEqualTo("3");
    }

    @Test
    void aReaderStaysWhoTheyAreInANewTabAndWhereTheyWereAfterBack() {
        page.setViewportSize(360, 600);
        open("");
        page.selectOption("#user", "2");
        page.locator(card(6) + "a").scrollIntoViewIfNeeded();
        Object top = page.evaluate("scrollY");
        page.click(card(6) + "a");
        tab.assertSays("h1", "Ids that");

        page.evaluate("history.back()");
        tab.assertText("h1", "Feed");
        tab.eventually(() -> assertThat(page.evaluate("scrollY")).isEqualTo(top).isNotEqualTo(0));

        Page second = page.context().waitForPage(() -> page.evaluate("open('#/articles/6', '_blank', 'noopener')"));
        second.waitForSelector("h1");
        assertThat(second.inputValue("#user")).isEqualTo("2");
        second.close();
    }

    @Test
    void aCommentWhoseReplyIsLostIsPostedOnceAndWhatIsTypedMeanwhileStays() {
        open("#/articles/6");
        page.fill("#comment", "First");
        Route lost = tab.hold("**/6/comments", () -> page.click("form button"));
        tab.eventually(() -> assertThat(lost.request().method()).isEqualTo("POST"));
        lost.fetch();
        lost.abort();
        tab.assertSays("#notice", "Your text is still here");

        page.evaluate("() => { document.querySelector('form button').click(); comment.value += ' Second' }");

        tab.assertSays("#notice", "posted");
        assertThat(page.inputValue("#comment")).isEqualTo("Second");
        assertThat(DATABASE.numbers("SELECT id, score FROM comment WHERE article_id = 6"))
                .hasSize(1);
    }

    @Test
    void aPageThatHasBecomeEmptyLeadsToTheFirst() {
        open("#/?page=40");

        tab.assertSays(".rows", "The way of a like");
        assertThat(page.url()).endsWith("#/");
    }

    @Test
    void anArticleTakesSeveralEmojiAndACommentsScoreFollowsASwitchOfVote() {
        open("#/articles/2");
        page.click(".article [reaction=clap]");
        page.click(".article [reaction=idea]");
        page.click(heart(4));
        tab.assertText(card(4) + ".column", "score 1");
        page.click(card(4) + "[reaction=down]");
        tab.assertText(card(4) + ".column", "score -1");

        page.reload();
        tab.assertText(".rows [reaction=down] button[aria-pressed=true]", "1");
        tab.assertText(heart(4) + "[aria-pressed=false]", "0");
        tab.eventually(() -> assertThat(tab.texts(".article [reaction] button[aria-pressed=true]"))
                .containsExactly("1", "1"));
    }

    @Test
    void aSwitchOfUserThatFailsNeverLikesAsTheOldUser() {
        LIKES.like("article", 4, 1);
        open("");
        tab.assertText(heart(4) + "[aria-pressed=true]", "1");
        page.route("**/api/session", Route::abort);
        page.selectOption("#user", "2");
        tab.assertText(heart(4) + "[aria-pressed=false]", "1");
        page.click(heart(6));
        tab.assertText("#notice", "Your click could not be saved. Try again.");
        assertThat(LIKES.count("article", 6)).isZero();

        page.unroute("**/api/session");
        page.click(heart(6));
        tab.eventually(() -> assertThat(LIKES.status("article", 6, 2).liked()).isTrue());
        assertThat(LIKES.count("article", 6)).isEqualTo(1);
    }

    @Test
    void theSiteWorksWithoutHeartsWhileLikeServiceIsFrozen() {
        SERVICE.pause();
        try {
            open("");
            tab.assertSays(".rows", "The way of a like");
            tab.assertSays("#no-hearts", "Liking is not available right now");
            page.click("header a:text('Most liked')");
            tab.assertText(
                    "#trouble",
                    "Likes cannot be shown right now. You can still read the feed. This page keeps trying.");
            tab.assertPresentable("demo-without-likes");
            page.click("header a:text('Feed')");
        } finally {
            SERVICE.resume();
        }
        tab.assertText(heart(3), "0");
        assertThat(tab.texts(".trouble")).isEmpty();
    }

    @Test
    void aMissingArticleHasNoCommentForm() {
        for (String address :
                List.of("#/articles/999", "#/articles/99999999999999999999", "#/nowhere", "#/?page=abc")) {
            open("");
            tab.assertText("h1", "Feed");
            open(address);
            tab.assertText("h1", "Not found");
            assertThat(page.isVisible("form")).isFalse();
        }
        tab.assertPresentable("not-found");
    }

    private void open(String hash) {
        page.navigate(
                DEMO.url() + "/" + (hash.isEmpty() ? "#/" : hash),
                new Page.NavigateOptions().setWaitUntil(WaitUntilState.DOMCONTENTLOADED));
    }

    /** The button of a card's first reaction. */
    private static String heart(long id) {
        return card(id) + "like-button:not([reaction]) button";
    }

    private static String card(long id) {
        return "article[data-id='" + id + "'] ";
    }
}
