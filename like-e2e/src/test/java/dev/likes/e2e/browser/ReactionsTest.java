package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.JWT;
import static dev.likes.e2e.browser.ButtonPage.PATIENCE;
import static dev.likes.e2e.browser.ButtonPage.USER;
import static dev.likes.e2e.browser.ConsolePage.card;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.likes.e2e.Docs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Buttons and the console on types with reactions. */
class ReactionsTest {

    private static final Pattern WRITES = Pattern.compile("/api/v1/likes/(note|answer)$");

    private final long item = newId();

    @Test
    void theDocsVoteLightsOneButtonAsTheOtherGoesOut() {
        try (var tab = new ButtonPage()) {
            tab.show(Docs.block("button.md", "html", "slot=\"icon\"")
                            .replace("\"comment\"", "answer")
                            .replace("\"42\"", Long.toString(item))
                            .replaceAll("reaction=\"(\\w+)\"", "$0 id=$1")
                    + "<like-button id=plain biz-type=answer biz-id=%d></like-button>".formatted(item)
                    + "<like-button id=odd biz-type=answer biz-id=%d reaction=sideways></like-button>".formatted(item)
                    + "<script>LikeButton.token = '%s'; addEventListener('like-changed', event => window.last = event.detail)</script>"
                            .formatted(JWT));
            tab.assertShows("up", false, "0");
            assertThat(tab.queries()).hasSize(1);
            assertThat(tab.control("odd").isDisabled()).isTrue();
            tab.click("up");
            tab.assertEvents("like-changed " + item + " true");
            tab.assertShows("plain", true, "1");

            Route down = tab.hold("**/likes/answer", () -> tab.click("down"));
            assertThat(List.of(tab.shown("up"), tab.shown("plain"), tab.shown("down")))
                    .containsExactly("false 0", "false 0", "true 1");
            down.resume();
            tab.eventually(() -> assertThat(tab.page.evaluate("`${last.reaction} ${last.liked} ${last.count}`"))
                    .isEqualTo("down true 1"));
            assertThat(held("answer", item)).containsExactly("Down");
            assertThat(tab.texts("#down [slot=icon]")).containsExactly("👎");
            assertThat(tab.page.isVisible("#down svg")).isFalse();
            tab.assertFlawless("votes");
        }
    }

    @Test
    void aVoteThatTimedOutAndLandsLateDoesNotUndoTheLaterVote() {
        try (var tab = new ButtonPage()) {
            show(tab, "answer", item, List.of("up", "Down"));
            tab.hold("**/likes/answer", () -> tab.click("up"));
            tab.click("Down");
            tab.assertEvents("like-changed " + item + " true");
            int loads = tab.queries().size();
            tab.skip(PATIENCE);
            tab.soon(() -> assertThat(tab.queries()).hasSizeGreaterThan(loads + 1));

            LIKES.like("answer", item, USER);
            tab.soon(() -> assertThat(held("answer", item)).containsExactly("Down"));
        }
    }

    /** Each round holds a few clicks' writes, and then drops some and delivers the others in a random order. */
    @ParameterizedTest
    @CsvSource({"answer, up Down, true", "note, heart laugh idea, false"})
    void randomClicksThatArriveInAnyOrderOrNotAtAllEndAsTheUserLeftThem(
            String type, String reactions, boolean exclusive) {
        var random = new Random(13);
        List<String> names = List.of(reactions.split(" "));
        Object id = exclusive ? Long.toString(item) : "/notes/" + item;
        Set<String> wanted = new TreeSet<>();
        try (var tab = new ButtonPage()) {
            show(tab, type, id, names);
            for (int round = 0; round < 5; round++) {
                List<Route> writes = new ArrayList<>();
                tab.page.route(WRITES, writes::add);
                for (int click = 1; click <= 4; click++) {
                    String name = names.get(random.nextInt(names.size()));
                    tab.control(name).dispatchEvent("click");
                    if (!wanted.remove(name)) {
                        wanted.removeIf(other -> exclusive);
                        wanted.add(name);
                    }
                    int sent = click;
                    tab.page.waitForCondition(() -> writes.size() >= sent);
                }
                assertShows(tab, names, wanted);

                List<Route> held = new ArrayList<>(writes);
                tab.page.route(WRITES, Route::resume);
                Collections.shuffle(held, random);
                for (Route write : held) {
                    if (random.nextInt(3) == 0) {
                        write.abort();
                    } else {
                        write.resume();
                        write.request().response();
                    }
                }
                tab.soon(() -> {
                    assertThat(held(type, id)).containsExactlyInAnyOrderElementsOf(wanted);
                    assertShows(tab, names, wanted);
                });
            }
        }
    }

    @Test
    void theConsoleImportsAndLooksUpEachReaction(@TempDir Path directory) {
        try (var tab = new ConsolePage()) {
            tab.signIn(SERVICE.url(), "answer");
            tab.assertSays(card("answer"), "Reactions, one for each user: up, Down");
            tab.choose(
                    directory.resolve("votes.csv"),
                    "biz_id,user_id,vote\n%1$d,61,1\n%1$d,62,1\n%1$d,63,-1\n".formatted(item));
            tab.page.fill("[name=columns]", "reaction:vote");
            tab.page.fill("[name=reactions]", "1:up,-1:down");
            tab.press("import");
            tab.assertSays("#outcome", "Added3");

            tab.page.selectOption("[name=reaction]", "Down");
            tab.lookUp("item", item);
            tab.assertText("#found dl", "up2Down1");
            assertThat(tab.texts("#found td:first-child")).containsExactly("63");
            tab.lookUp("user", 63);
            tab.assertText("#found td", Long.toString(item));
            tab.assertFits("console-reactions");

            tab.page.selectOption("#lookup [name=type]", "clip");
            assertThat(tab.page.isVisible("[name=reaction]")).isFalse();
        }
    }

    private static void show(ButtonPage tab, String type, Object id, List<String> reactions) {
        tab.show(reactions.stream()
                .map(name -> "<like-button id=%1$s reaction=%1$s biz-type=%2$s biz-id=%3$s token=%4$s></like-button>"
                        .formatted(name, type, id, JWT))
                .collect(joining()));
        tab.assertShows(reactions.get(0), false, "0");
    }

    private static void assertShows(ButtonPage tab, List<String> names, Set<String> held) {
        names.forEach(
                name -> assertThat(tab.shown(name)).as(name).isEqualTo(held.contains(name) ? "true 1" : "false 0"));
    }

    private static List<String> held(String type, Object id) {
        return LIKES.as(USER)
                .sendJson("POST", "/api/v1/likes/" + type + "/query", "{\"bizIds\":[\"" + id + "\"]}")
                .ok()
                .at("/items/0/mine")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList();
    }
}
