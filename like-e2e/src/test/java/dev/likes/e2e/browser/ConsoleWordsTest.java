package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console says what happened, in its own words, where the operator is looking. */
class ConsoleWordsTest {

    @AutoClose
    private final ConsolePage tab = new ConsolePage();

    @Test
    void anOutcomeIsInViewBelowItsButton() {
        tab.page.setViewportSize(1366, 768);
        tab.signIn(SERVICE.url(), "report");
        tab.press("verify");

        tab.assertSays("#outcome", "Stored items checked");
        double top = tab.page.locator("#outcome").boundingBox().y;
        assertThat(top - tab.page.locator("[value=verify]").boundingBox().y).isBetween(0.0, 150.0);
        assertThat(top).isBetween(0.0, 700.0);
    }

    @Test
    void eachReactionHasARankingAndAMergeSaysWhatItDid() {
        long item = newId();
        long source = newId();
        long target = newId();
        String votes = LongStream.range(0, 30)
                .mapToObj(user -> item + ",voter" + user + ",down")
                .collect(joining("\n", "biz_id,user_id,reaction\n", ""));
        LIKES.importCsv("answer", votes).ok();
        LIKES.like("answer", item, source);
        LIKES.as(target)
                .send("PUT", "/api/v1/likes/answer/" + item + "?reaction=down")
                .ok();
        tab.signIn(SERVICE.url(), "answer");

        tab.page.selectOption(ConsolePage.card("answer") + " [name=ranked-by]", "Down");
        tab.assertText(ConsolePage.card("answer") + " tbody tr", item + "31");

        tab.page.onDialog(Dialog::accept);
        merge("mistyped", target);
        tab.assertSays("#outcome", "There were no likes of user mistyped to move.");
        merge(source, target);
        tab.assertSays("#outcome", "Moved0", "Dropped1", "chose differently");
        LIKES.service()
                .send("DELETE", "/api/v1/likes/answer/" + item + "/users")
                .ok();
    }

    @Test
    void anImportsErrorsNameThePagesFields(@TempDir Path directory) {
        tab.signIn(SERVICE.url(), "clip");
        tab.choose(directory.resolve("likes.csv"), "biz_id,user_id,liked_at\n1,1,2020-01-01\n1,2,01/02/2025\n");
        tab.press("dry-run");
        tab.assertSays("#outcome", "“01/02/2025 is: 1 February”");

        tab.choose(directory.resolve("other.csv"), "film,person\n1,1\n");
        tab.press("dry-run");
        tab.assertSays("#outcome", "“Its own column names, if any”");
        assertThat(tab.page.innerText("#outcome")).doesNotContain("=");
    }

    private void merge(Object from, long into) {
        tab.page.selectOption("[name=merge]", "user");
        tab.page.fill("[name=from]", from.toString());
        tab.page.fill("[name=into]", Long.toString(into));
        tab.press("merge");
    }
}
