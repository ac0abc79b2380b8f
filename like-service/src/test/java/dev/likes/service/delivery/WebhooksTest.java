package dev.likes.service.delivery;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.service.delivery.Hooks.announce;
import static dev.likes.service.delivery.Hooks.awaitDepth;
import static dev.likes.service.delivery.Hooks.counts;
import static dev.likes.service.delivery.Hooks.destination;
import static dev.likes.service.delivery.Hooks.destinations;
import static dev.likes.service.delivery.Hooks.retry;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Contract;
import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Site;
import dev.likes.testkit.RabbitServer;
import dev.likes.testkit.TextHttp;
import dev.likes.testkit.WebhookReceiver;
import dev.likes.testkit.WebhookReceiver.Answer;
import dev.likes.testkit.WebhookReceiver.Post;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One instance with the broker and three webhooks. Only the webhook {@code shaky} ever misbehaves. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WebhooksTest {

    private static final String TOKEN_IN_URL = "t0ken-in-the-url";

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final WebhookReceiver steady = new WebhookReceiver();

    @AutoClose
    private final WebhookReceiver shaky = new WebhookReceiver();

    @AutoClose
    private final WebhookReceiver choosy = new WebhookReceiver();

    private final Instance service = site.start(Hooks.settings(
            Map.of("steady", steady, "shaky", shaky, "choosy", choosy),
            "likes.webhooks.shaky.url=" + shaky.url() + "?token=" + TOKEN_IN_URL,
            "likes.webhooks.choosy.types=Comment,quiet",
            "likes.types.page.ids=text",
            "likes.types.page.reactions=up,down",
            "likes.types.page.events=per-change",
            "likes.types.quiet.events=none"));

    @AfterEach
    void deliverTheRest() {
        shaky.answer(Answer.CONFIRM);
        for (String name : service.bean(Relays.class).names()) {
            until("the outbox of " + name + " to be empty", () -> retry(service, name));
        }
        List.of(steady, shaky, choosy).forEach(WebhookReceiver::takePosts);
    }

    @Behaviour
    @Test
    void aWebhookGetsTheBrokersArraysSigned() {
        int earlier = site.events.messages().size();
        var pages = new TextHttp(service, "page");
        pages.react("/文章/\"é\"", "7", "up", true).ok();
        pages.react("/文章/\"é\"", "7", "down", true).ok();
        announce(service, Site.newId(), 7);

        eventually(() -> assertThat(steady.posts().stream().flatMap(post -> post.entries().stream()))
                .hasSize(4));
        eventually(() -> assertThat(site.events.messages().stream()
                        .skip(earlier)
                        .map(message -> new String(message.getBody(), UTF_8)))
                .containsExactlyInAnyOrderElementsOf(
                        steady.posts().stream().map(Post::body).toList()));
        assertThat(steady.posts())
                .allMatch(Post::signed)
                .allMatch(post -> post.contentType().equals("application/json"));
        steady.posts()
                .forEach(post -> Contract.of(service.anonymous())
                        .checkEvents(JsonMapper.shared().readTree(post.body())));
        assertThat(steady.posts()).extracting(Post::id).doesNotHaveDuplicates().allMatch(id -> id.matches("[\\w-]+"));
        assertThat(steady.posts().stream()
                        .flatMap(post -> post.entries().stream())
                        .map(entry -> entry.get("bizId").stringValue()))
                .contains("/文章/\"é\"");
    }

    @Behaviour
    @Test
    void aWebhookWithTypesGetsOnlyThoseThatHaveEvents() {
        service.like("quiet", Site.newId(), 7);
        announce(service, Site.newId(), 7);
        service.like("comment", Site.newId(), 7);
        service.flush();

        awaitDepth(service, "choosy", 0);
        assertThat(choosy.posts())
                .flatMap(Post::entries)
                .extracting(entry -> entry.get("bizType").stringValue())
                .containsExactly("comment");
    }

    @Behaviour
    @ParameterizedTest
    @EnumSource(names = {"FAIL", "HANG", "FAIL_ENDLESSLY", "REDIRECT"})
    void aWebhookThatDoesNotConfirmHoldsUpNoOtherAndThenGetsEverythingInOrder(Answer trouble) {
        long item = Site.newId();
        shaky.answer(trouble);
        announce(service, item, 1);
        until("a first try", () -> !shaky.posts().isEmpty());
        announce(service, item, 2);
        announce(service, item, 3);

        eventually(() -> assertThat(counts(steady, item)).containsExactly(1L, 2L, 3L));
        eventually(
                () -> assertThat(counts(site.events.entries("article"), item)).containsExactly(1L, 2L, 3L));
        awaitDepth(service, "shaky", 3);
        List<Post> tries = shaky.posts();

        shaky.answer(Answer.CONFIRM);
        until("the outbox to be empty", () -> retry(service, "shaky"));
        assertThat(counts(shaky, item)).containsExactly(1L, 2L, 3L);
        Post first = shaky.confirmed().get(0);
        assertThat(tries)
                .allMatch(post -> post.id().equals(first.id()) && post.body().equals(first.body()));
        assertThat(shaky.posts())
                .allMatch(Post::signed)
                .allMatch(post -> post.path().equals("/counts?token=" + TOKEN_IN_URL));
    }

    @Test
    void a200ConfirmsEvenIfItsBodyNeverEnds() {
        long item = Site.newId();
        shaky.answer(Answer.CONFIRM_ENDLESSLY);
        announce(service, item, 1);
        announce(service, item, 2);

        awaitDepth(service, "shaky", 0);
        assertThat(counts(shaky, item)).containsExactly(1L, 2L);
    }

    @Test
    void aBrokerQueueThatRejectsMessagesHoldsUpNoWebhook() {
        long item = Site.newId();
        String full = "full-" + UUID.randomUUID();
        RabbitServer rabbit = site.deployment.rabbit();
        rabbit.call(channel -> {
            channel.queueDeclare(full, true, false, false, Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
            return channel.queueBind(full, RabbitServer.EXCHANGE, "article.times.changed");
        });
        try {
            announce(service, item, 1);
            eventually(() -> assertThat(
                            destination(service, "rabbitmq").get("lastError").asString(""))
                    .contains("rejects"));
            announce(service, item, 2);
            announce(service, item, 3);

            eventually(() -> assertThat(counts(steady, item)).containsExactly(1L, 2L, 3L));
            awaitDepth(service, "rabbitmq", 3);
        } finally {
            rabbit.call(channel -> channel.queueDelete(full));
        }
        eventually(
                () -> assertThat(counts(site.events.entries("article"), item)).endsWith(1L, 2L, 3L));
    }

    @Behaviour
    @Test
    void theOperatorSeesWhatWaitsForEachDestinationAndCanDropIt() {
        long item = Site.newId();
        shaky.answer(Answer.FAIL);
        announce(service, item, 1);
        announce(service, item, 2);
        assertThat(retry(service, "shaky")).isFalse();
        awaitDepth(service, "steady", 0);
        awaitDepth(service, "rabbitmq", 0);

        assertThat(destinations(service)).containsExactlyInAnyOrder("rabbitmq", "steady", "shaky", "choosy");
        JsonNode status = destination(service, "shaky");
        assertThat(status.get("depth").longValue()).isEqualTo(2);
        assertThat(status.get("oldestSeconds").doubleValue()).isPositive();
        assertThat(status.get("lastError").stringValue()).contains("shaky", "500");
        assertThat(destination(service, "steady").get("lastError").isNull()).isTrue();
        assertThat(service.report().at("/outbox/depth").longValue())
                .as("the broker's")
                .isZero();
        assertThat(service.problems())
                .singleElement()
                .asString()
                .startsWith("webhook: ")
                .contains("shaky", "500");
        assertThat(service.readiness().status()).isEqualTo(200);
        eventually(() -> assertThat(metric("messages", "shaky")).isEqualTo(2));
        assertThat(metric("age_seconds", "shaky")).isPositive();
        assertThat(metric("failing", "shaky")).isEqualTo(1);
        assertThat(metric("failing", "steady")).isZero();

        assertProblem(service.anonymous().send("DELETE", "/admin/v1/outbox/shaky"), 401, "unauthenticated");
        assertProblem(
                service.operator().send("DELETE", "/admin/v1/outbox/nobody"), 404, "unknown-destination", "nobody");
        assertThat(service.operator()
                        .send("DELETE", "/admin/v1/outbox/rabbitmq")
                        .ok())
                .hasToString("{\"dropped\":0}");
        assertThat(service.operator().send("DELETE", "/admin/v1/outbox/shaky").ok())
                .hasToString("{\"dropped\":2}");

        // This waits for a try that was under way, which may still have held a dropped message.
        until("the relay to find nothing", () -> retry(service, "shaky"));
        shaky.answer(Answer.CONFIRM);
        announce(service, item, 3);
        until("the outbox to be empty", () -> retry(service, "shaky"));
        assertThat(counts(shaky, item)).containsExactly(3L);
        assertThat(destination(service, "shaky").get("lastError").isNull()).isTrue();
        assertThat(service.problems()).isEmpty();
        eventually(() -> assertThat(metric("failing", "shaky")).isZero());
    }

    @Test
    void aFailureCostsOneLineAndNothingShowsTheUrlOrTheSecret() {
        String[] hidden = {TOKEN_IN_URL, shaky.url(), shaky.secret().substring("whsec_".length())};
        try (var log = new LogLines()) {
            shaky.kill();
            try {
                announce(service, Site.newId(), 1);
                for (int i = 0; i < 5; i++) {
                    assertThat(retry(service, "shaky")).isFalse();
                }
                assertThat(service.report().toString())
                        .contains("cannot be reached")
                        .doesNotContain(hidden);
                assertThat(service.operator().get("/actuator/prometheus").text())
                        .contains("shaky")
                        .doesNotContain(hidden);
            } finally {
                shaky.restart();
            }
            assertThat(log.matching("cannot be reached"))
                    .singleElement()
                    .asString()
                    .contains("shaky");
            assertThat(String.join("\n", log.matching(""))).doesNotContain(hidden);
        }
    }

    private double metric(String name, String destination) {
        return service.metric("likes_destination_" + name + "{destination=\"" + destination + "\"}");
    }
}
