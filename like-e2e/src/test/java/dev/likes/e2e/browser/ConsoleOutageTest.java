package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ConsolePage.card;
import static dev.likes.e2e.browser.Instance.DEPLOYMENT;
import static dev.likes.e2e.browser.Instance.LIKES;
import static dev.likes.e2e.browser.Instance.SERVICE;
import static dev.likes.e2e.browser.Instance.newId;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Route;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Server;
import dev.likes.testkit.WebhookReceiver;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console names the server that is down, and always says when it is busy or old. */
@Tag("long")
class ConsoleOutageTest {

    @AutoClose
    private final ConsolePage tab = new ConsolePage();

    private final long item = newId();

    @Test
    void aFrozenRedisIsNamedAndNoOtherServer() {
        tab.signIn(SERVICE.url(), "clip");
        whileFrozen(DEPLOYMENT.redis().masters().get(0), () -> {
            tab.assertSays(card("article") + " .ranking .problem", "Redis");
            assertNamesOnly("redis", "Redis");
            tab.assertFits("console-redis-down");
        });
    }

    @Test
    void aFrozenStoreIsNamedAndNoOtherServerAndAFlushSaysWhatItWaitsFor() {
        LIKES.like("clip", item, 1);
        tab.signIn(SERVICE.url(), "clip");
        whileFrozen(DEPLOYMENT.store(), () -> {
            tab.press("flush");
            assertNamesOnly("store", "store");
            tab.assertSays("#waiting, #outcome", "The store");
        });
        tab.assertSays("#outcome", "Flush all, at");
    }

    @Test
    void withTheStoreDownACountThatRedisHasShows() {
        LIKES.like("clip", item, 1);
        tab.signIn(SERVICE.url(), "clip");
        whileFrozen(DEPLOYMENT.store(), () -> {
            tab.lookUp("item", item);
            tab.assertSays("#found", "Likes of clip " + item + ": 1", "store");
        });
    }

    @Test
    void anImportThatAnOutageCutsOffSaysHowFarItCame(@TempDir Path directory) {
        tab.signIn(SERVICE.url(), "clip");
        tab.choose(
                directory.resolve("likes.csv"),
                IntStream.rangeClosed(1, 200_000)
                        .mapToObj(user -> item + "," + user)
                        .collect(joining("\n", "biz_id,user_id\n", "\n")));
        tab.press("import");
        tab.eventually(() -> assertThat(LIKES.count("clip", item)).isPositive());
        DEPLOYMENT.store().kill();
        try {
            tab.assertSays("#outcome", "of 200,000 rows in", "Import the same file again");
        } finally {
            DEPLOYMENT.store().start();
        }
        tab.eventually(LIKES::flush);
    }

    @Test
    void aFrozenBrokerIsNamedAndNoOtherServer() {
        tab.signIn(SERVICE.url(), "clip");
        whileFrozen(DEPLOYMENT.rabbit(), () -> assertNamesOnly("broker", "RabbitMQ"));
    }

    @Test
    void aFailingWebhooksMessagesShowAndAreDroppedOnceTheOperatorConfirms() {
        try (var shop = new WebhookReceiver();
                Application service = new Deployment()
                        .launch(Application.QUICK, shop.settings("shop").toArray(String[]::new))) {
            shop.answer(WebhookReceiver.Answer.FAIL);
            var likes = new LikeHttp(service.url());
            likes.like("article", item, 1);
            likes.flush();
            tab.signIn(service.url(), "article");
            tab.assertText(depthOf("shop"), "1");
            tab.assertText(depthOf("rabbitmq"), "0");
            tab.assertSays("#outbox .problem", "shop", "500");
            tab.assertFlawless("console-webhook");

            tab.page.selectOption("[name=destination]", "shop");
            tab.page.onceDialog(Dialog::dismiss);
            tab.press("drop");
            tab.assertSays("#outcome", "Nothing was dropped.");
            assertThat(tab.requests).noneMatch(request -> request.method().equals("DELETE"));
            tab.page.onceDialog(Dialog::accept);
            tab.press("drop");
            tab.assertSays("#outcome", "Dropped 1 message for shop.");
            tab.assertText(depthOf("shop"), "0");
        }
    }

    @Test
    void aFrozenServiceIsNamedAndItsFiguresAreCalledOld() {
        tab.signIn(SERVICE.url(), "clip");
        tab.lookUp("item", item);
        tab.assertSays("#found", "No likes.");
        whileFrozen(SERVICE, () -> {
            tab.lookUp("item", newId());
            tab.assertText("#found", "Looking up…");
            tab.press("flush");
            tab.soon(() -> assertThat(tab.texts("#problem, #found"))
                    .containsExactly("like-service does not answer.", "like-service does not answer."));
            tab.assertSays("#freshness", "The figures are old");
            tab.assertSays("#waiting", "Waiting for", "like-service does not answer.");
            tab.assertPresentable("console-frozen");

            tab.page.click("#waiting button");
            tab.assertSays("#outcome", "You stopped waiting");
            assertThat(tab.page.isEnabled("[value=flush]")).isTrue();
        });
    }

    @Test
    void signingInWhileOfflineSaysSoAndGoesOnWithTheNetwork() {
        tab.page.navigate(SERVICE.url() + "/console");
        tab.page.context().setOffline(true);
        tab.enterToken(Deployment.ADMIN_TOKEN);
        tab.assertText("#problem", "like-service cannot be reached.");
        assertThat(tab.page.isVisible("#console")).isFalse();
        tab.page.context().setOffline(false);
        tab.assertSays("#console", "Outbox");
    }

    @Test
    void aSlowLookUpDoesNotReplaceALaterOne() {
        tab.signIn(SERVICE.url(), "clip");
        Route slow = tab.hold("**/users/-/**userId=31*", () -> tab.lookUp("user", 31));
        tab.lookUp("user", 32);
        tab.assertText("#found h3", "What user 32 likes");
        tab.page.waitForResponse("**/users/-/**userId=31*", slow::resume).finished();
        tab.page.waitForResponse("**/status", () -> {});
        assertThat(tab.texts("#found h3")).containsExactly("What user 32 likes");
    }

    @Test
    void anOperationWhoseReplyIsLostMayStillBeRunning() {
        tab.signIn(SERVICE.url(), "clip");
        tab.hold("**/flush", () -> tab.press("flush"))
                .fulfill(new Route.FulfillOptions().setStatus(504).setBody("<html>"));
        tab.assertSays("#outcome", "a proxy answered with HTTP 504", "may still be running");
    }

    private static String depthOf(String destination) {
        return "#outbox tr:has(td:text-is('" + destination + "')) td:nth-child(2)";
    }

    private void assertNamesOnly(String server, String name) {
        tab.eventually(() -> {
            assertThat(tab.texts("#problem")).singleElement().asString().contains(name);
            assertThat(String.join("\n", tab.texts(".problem")))
                    .doesNotContain(Stream.of("Redis", "store", "RabbitMQ", "like-service", "Exception", "java.")
                            .filter(word -> !word.equals(name))
                            .toArray(String[]::new));
            assertThat(LIKES.report().get("problems").findValuesAsString("server"))
                    .containsExactly(server);
        });
    }

    /** Afterwards the page must come right by itself. */
    private void whileFrozen(Server server, Runnable checks) {
        server.pause();
        try {
            checks.run();
        } finally {
            server.resume();
        }
        tab.eventually(() -> assertThat(tab.texts("#problem")).isEmpty());
        tab.assertSays("#freshness", "Updated at");
    }
}
