package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ConsolePage.card;
import static dev.likes.e2e.browser.Instance.DEPLOYMENT;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console, while every server answers. */
class ConsoleTest {

    private static final String MARKUP = "<img src=x onerror=alert(1)><b>hi</b>";

    @AutoClose
    private final ConsolePage tab = new ConsolePage();

    @TempDir
    private Path directory;

    private final long item = newId();

    @Test
    void behindAProxysPrefixTheOperatorWatchesFlushesAndLooksUp() {
        try (var site = new Site()) {
            tab.signIn(site.proxy(SERVICE.http()), "clip");
            LIKES.flush();
            LIKES.likeAll("clip", 9007199254740993L, 101, 112);
            tab.assertText(card("clip") + " dd", "12");
            tab.assertText(card("clip") + " td", "9007199254740993");
            tab.press("flush");
            tab.assertText(card("clip") + " dd", "0");

            tab.lookUp("item", 9007199254740993L);
            tab.assertText("#found h3", "Likes of clip 9007199254740993: 12");
            tab.page.click("#found button:text('Older')");
            tab.eventually(() -> assertThat(tab.texts("#found tbody tr")).hasSize(2));
            tab.page.click("#found button:text('Newer')");
            tab.eventually(() -> assertThat(tab.texts("#found tbody tr")).hasSize(10));
            tab.lookUp("user", 101);
            tab.assertText("#found td", "9007199254740993");

            assertThat(tab.export()).startsWith("biz_id,user_id,liked_at\n").contains("9007199254740993,101,");
            tab.soon(() -> assertThat(tab.texts(card("clip") + " h3").get(0)).doesNotEndWith(": 0"));
            tab.assertFlawless("console");
        }
    }

    @Test
    void theOperatorSetsAnItemBlocksAUserAndMovesBothAsFiles() {
        long owner = newId();
        tab.signIn(SERVICE.url(), "clip");
        tab.page.fill("[name=ruled]", "" + item);
        tab.page.fill("[name=owner]", "" + owner);
        tab.page.selectOption("[name=state]", "locked");
        tab.press("set-item");
        tab.assertSays("#outcome", "locked", "" + owner);
        tab.page.fill("[name=blocked]", "" + owner);
        tab.press("block");
        tab.assertSays("#outcome", "is blocked");

        tab.lookUp("item", item);
        tab.assertSays("#found", "locked", "" + owner);
        tab.lookUp("user", owner);
        tab.assertSays("#found", "yes", "Likes received on clip");
        tab.page.selectOption("[name=contents]", "blocks");
        assertThat(tab.export()).contains("\n" + owner + "\n");
        tab.page.selectOption("[name=contents]", "items");
        tab.choose(directory.resolve("items.csv"), tab.export().replace("locked", "hidden"));
        tab.press("import");
        tab.assertSays("#outcome", "Rejected");
        assertThat(LIKES.trySet("clip", item, 7, true).status()).isEqualTo(404);
        tab.assertFlawless("console-rules");
    }

    @Test
    void aTypesRankingIsOfAllTimeOrOfAWindowAndTheChoiceOutlastsARedrawing() {
        long old = newId();
        long recent = newId();
        LIKES.importCsv(
                        "song",
                        "biz_id,user_id,liked_at\n" + likesAged(old, 3, Duration.ofDays(40))
                                + likesAged(recent, 2, Duration.ofDays(3)) + likesAged(item, 1, Duration.ofHours(1)))
                .ok();
        LIKES.flush();
        tab.signIn(SERVICE.url(), "song");
        assertRanks(old, 3, recent, 2, item, 1);
        String choice = card("song") + " [name=window]";
        assertThat(tab.page.locator(choice + " option").allTextContents()).containsExactly("all time", "24h", "7d");
        assertThat(tab.page.isVisible(card("post") + " [name=window]")).isFalse();

        tab.page.selectOption(choice, "24h");
        assertRanks(item, 1);
        tab.page.focus(choice);
        tab.page.keyboard().press("ArrowDown");
        assertRanks(recent, 2, item, 1);
        LIKES.unlike("song", item, 1);
        LIKES.flush();
        assertRanks(recent, 2);
        assertThat(tab.page.evaluate("document.activeElement.value")).isEqualTo("7d");
    }

    @Test
    void itCountsTheOpenStreams() {
        tab.signIn(SERVICE.url(), "clip");
        try (var visitor = new ButtonPage()) {
            visitor.show(ButtonPage.button("a", item, "live"));
            tab.soon(() -> assertThat(tab.texts("#streams dd"))
                    .containsExactly(LIKES.report().get("streams").asString())
                    .doesNotContain("0"));
        }
    }

    @Test
    void aWrongAdminTokenIsSaidToBeWrong() {
        tab.page.navigate(SERVICE.url() + "/console/");
        tab.enterToken("not-the-admin-token");
        tab.assertText("#problem", "That is not the admin token.");
        assertThat(tab.page.locator("#console").isVisible()).isFalse();
        tab.assertPresentable("console-sign-in");
    }

    @Test
    void selectingTextPausesTheFiguresAndThePageSaysSo() {
        tab.signIn(SERVICE.url(), "clip");
        tab.page.evaluate("getSelection().selectAllChildren(document.querySelector('#types h2'))");
        tab.soon(() -> assertThat(tab.texts("#freshness").get(0)).startsWith("Paused while text is selected"));
        assertThat(tab.page.evaluate("String(getSelection())").toString()).contains("write-behind");
        tab.page.evaluate("getSelection().empty()");
        tab.soon(() -> assertThat(tab.texts("#freshness").get(0)).startsWith("Updated at"));
    }

    @Test
    void anImportsReportExplainsItsSkipsAndSaysThatItsListIsCut() {
        tab.signIn(SERVICE.url(), "clip");
        tab.choose(
                directory.resolve("likes.csv"),
                "biz_id,user_id,biz_type,<i>x</i>\n" + item + ",1,clip,\n" + "1,1,song,\n".repeat(2)
                        + (MARKUP + ",2,clip,\n").repeat(151));
        tab.press("import");
        tab.assertSays(
                "#outcome",
                "Added1",
                "Rejected151",
                "the first 100 of 151 rejected rows",
                "2 rows of another type than clip",
                MARKUP,
                "<i>x</i>");
        assertThat(tab.page.locator("#outcome img, #outcome b, #outcome i").count())
                .isZero();
    }

    @Test
    void aFileWithItsOwnColumnsAndDatesIsTriedAndThenImported() {
        tab.signIn(SERVICE.url(), "clip");
        tab.choose(directory.resolve("ratings.csv"), "film,viewer,liked_at\n" + item + ",1,01/02/2025\n");
        tab.page.fill("[name=columns]", " biz_id:film,user_id:viewer ");
        tab.page.selectOption("[name=date-order]", "day-first");
        tab.press("dry-run");
        tab.assertSays("#outcome", "Nothing has changed", "Added1");
        assertThat(LIKES.count("clip", item)).isZero();
        tab.press("import");
        tab.assertSays("#outcome", "Import: clip, at", "Added1");
        assertThat(tab.export()).contains(item + ",1,2025-02-01T");
    }

    @Test
    void aRefusalThatComesDuringTheUploadShows() {
        tab.signIn(SERVICE.url(), "clip");
        tab.choose(directory.resolve("other.csv"), "1,2\n".repeat(5_000_000));
        tab.press("import");
        tab.assertSays("#outcome", "lacks biz_id");
    }

    @Test
    void aFileThatWasSavedAgainIsAskedForAgain() throws IOException {
        Path file = directory.resolve("likes.csv");
        tab.signIn(SERVICE.url(), "clip");
        tab.choose(file, "biz_id,user_id\n" + item + "x,1\n");
        tab.press("import");
        tab.assertSays("#outcome", "Rejected: 1");

        String corrected = "biz_id,user_id\n" + item + ",1\n";
        Files.setLastModifiedTime(
                Files.writeString(file, corrected), FileTime.from(Instant.now().plusSeconds(60)));
        tab.press("import");
        tab.assertSays("#outcome", "likes.csv has changed or moved since you chose it. Choose it again.");
        tab.choose(file, corrected);
        tab.press("import");
        tab.assertSays("#outcome", "Added1");
    }

    @Test
    void verifyingSaysWhatItCountsAndRepairingMendsIt() {
        LIKES.like("clip", item, 1);
        LIKES.flush();
        DEPLOYMENT.database().setCount("clip", item, 2);
        tab.signIn(SERVICE.url(), "clip");
        tab.press("verify");
        tab.assertSays("#outcome", "Items that differ1", "An item has a finding for each comparison");

        LongStream.generate(Instance::newId)
                .limit(25)
                .forEach(id -> DEPLOYMENT.database().insertRecords("clip", id, LongStream.of(1)));
        tab.press("repair");
        tab.assertSays("#outcome", "Items mended26", "the first 20 of 27 findings");
        tab.press("verify");
        tab.assertSays("#outcome", "Items that differ0");
    }

    @Test
    void theOperatorCanRepublish() {
        LIKES.like("clip", item, 1);
        LIKES.flush();
        tab.signIn(SERVICE.url(), "clip");
        tab.press("republish");
        tab.assertSays(
                "#outcome",
                "Announced the counts of "
                        + DEPLOYMENT.database().counts("clip").size() + " item");
    }

    private void assertRanks(long... idsAndCounts) {
        tab.soon(() -> assertThat(tab.texts(card("song") + " td"))
                .isEqualTo(LongStream.of(idsAndCounts).mapToObj(Long::toString).toList()));
    }

    private static String likesAged(long bizId, int count, Duration age) {
        return LongStream.rangeClosed(1, count)
                .mapToObj(user ->
                        bizId + "," + user + "," + Instant.now().minus(age).getEpochSecond() + "\n")
                .collect(joining());
    }
}
