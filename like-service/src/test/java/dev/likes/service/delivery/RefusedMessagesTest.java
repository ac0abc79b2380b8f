package dev.likes.service.delivery;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.Site;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Outbox;
import dev.likes.service.store.PartitionLocks;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.TextHttp;
import dev.likes.testkit.WebhookReceiver;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a receiver or the broker does not take is not lost, and stops nothing else. */
@Behaviour
class RefusedMessagesTest {

    @AutoClose
    private final WebhookReceiver receiver = new WebhookReceiver();

    @AutoClose
    private final Site site = new Site();

    @Test
    void longIdsMakeNoLargeMessageAndOneThatIsTooLargeGoesInParts() {
        Instance service = start("likes.types.page.ids=text");
        var pages = new TextHttp(service, "page");
        receiver.limitBodies(20_000);
        IntStream.range(0, 70)
                .forEach(i -> pages.setByBody(i + "я".repeat(255), "7", true).ok());
        service.flush();

        Hooks.awaitDepth(service, "shop", 0);
        assertThat(receiver.posts())
                .allMatch(post -> post.signed() && post.body().length() <= 64_000)
                .anyMatch(post -> !post.confirmed());
        assertThat(receiver.posts()).extracting(WebhookReceiver.Post::id).doesNotHaveDuplicates();
        assertThat(receiver.confirmed().stream()
                        .flatMap(post -> post.entries().stream())
                        .map(entry -> entry.get("bizId").stringValue()))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 70)
                        .mapToObj(i -> i + "я".repeat(255))
                        .toList())
                .startsWith(receiver.posts().get(0).entries().stream()
                        .map(entry -> entry.get("bizId").stringValue())
                        .toArray(String[]::new));
    }

    @Test
    void theFirstMessageCanBeDroppedAlone() {
        Instance service = start();
        receiver.limitBodies(10);
        Hooks.announce(service, 1, 1);
        Hooks.announce(service, 1, 2);
        eventually(
                () -> assertThat(service.problems()).singleElement().asString().contains("413"));

        assertThat(service.operator()
                        .send("DELETE", "/admin/v1/outbox/shop?first=true")
                        .text())
                .isEqualTo("{\"dropped\":1}");
        receiver.limitBodies(1000);
        eventually(() -> assertThat(Hooks.counts(receiver, 1)).containsExactly(2L));
    }

    @Test
    void noInstanceTriesBeforeRetryAfter() {
        List<Instance> both = List.of(start(), start());
        receiver.answer(WebhookReceiver.Answer.SLOW_DOWN);
        Hooks.announce(both.get(0), 1, 1);
        eventually(() ->
                assertThat(both.get(1).problems()).singleElement().asString().contains("429", "120 s"));

        both.forEach(instance -> assertThat(Hooks.retry(instance, "shop")).isFalse());
        both.forEach(Instance::close);
        assertThat(receiver.posts()).hasSize(1);
    }

    @Test
    void afterGoneTheMessagesWaitForARestartAndTheStatusSaysWhy() {
        Instance service = start();
        receiver.answer(WebhookReceiver.Answer.GONE);
        Hooks.announce(service, 1, 1);
        eventually(
                () -> assertThat(service.problems()).singleElement().asString().contains("410", "restarted"));
        assertThat(Hooks.retry(service, "shop")).isFalse();
        service.close();
        assertThat(receiver.posts()).hasSize(1);

        receiver.answer(WebhookReceiver.Answer.CONFIRM);
        start();
        eventually(() -> assertThat(Hooks.counts(receiver, 1)).containsExactly(1L));
    }

    @Test
    void eachSecretSigns() {
        try (var next = new WebhookReceiver()) {
            String secrets = ".secret=" + receiver.secret() + "," + next.secret();
            Hooks.announce(
                    site.start(Hooks.settings(
                            Map.of("old", receiver, "new", next),
                            "likes.webhooks.old" + secrets,
                            "likes.webhooks.new" + secrets)),
                    1,
                    1);
            for (WebhookReceiver each : List.of(receiver, next)) {
                eventually(() -> assertThat(each.posts()).singleElement().matches(WebhookReceiver.Post::signed));
            }
        }
    }

    @Test
    void singleChangesWaitInOrderForTheirFirstQueueAndDelayNoOtherType() {
        site.events.close();
        try (var articles = new CountEvents(site.deployment.rabbit(), "article.#")) {
            Instance service = site.start("likes.types.chat.events=per-change");
            for (int user = 1; user <= 60; user++) {
                service.like("chat", 1, user);
                service.flush();
            }
            Hooks.announce(service, 1, 1);
            eventually(() -> assertThat(articles.column("article")).containsEntry(1L, 1L));
            eventually(() -> assertThat(service.problems())
                    .singleElement()
                    .asString()
                    .contains("No queue is bound for chat.times.changed"));

            try (var chat = new CountEvents(site.deployment.rabbit(), "chat.#")) {
                eventually(() -> assertThat(Hooks.counts(chat.entries("chat"), 1))
                        .containsExactlyElementsOf(
                                LongStream.rangeClosed(1, 60).boxed().toList()));
                Hooks.awaitDepth(service, Outbox.BROKER, 0);
                assertThat(service.report().at("/outbox/unroutable").longValue())
                        .isZero();
            }
        }
    }

    @Test
    @LongOnMongoDb
    void beyondTheBoundTheOldestThatWaitForAQueueAreDroppedAndCounted() {
        site.events.close();
        Instance service = site.start();
        List<Outbox.Message> messages = IntStream.range(0, UnboundKeys.MOST_MESSAGES + 3)
                .mapToObj(i -> new Outbox.Message(
                        Outbox.BROKER,
                        UUID.randomUUID().toString(),
                        "nobody",
                        "[{\"n\":" + i + ",\"cause\":\"user\"}]",
                        1))
                .toList();
        service.bean(PartitionLocks.class)
                .locked(service.bean(BizTypes.class).named("article").partitionOf(1), transaction -> {
                    messages.forEach(transaction.outbox());
                    return messages;
                });

        eventually(() -> assertThat(service.report().at("/outbox/unroutable").longValue())
                .isEqualTo(3));
        assertThat(service.bean(Outbox.class).oldest(Outbox.BROKER, 1).get(0).message())
                .isEqualTo(messages.get(3));
    }

    private Instance start(String... more) {
        return site.start(Hooks.settings(Map.of("shop", receiver), more));
    }
}
