package dev.likes.service.delivery;

import static dev.likes.service.delivery.Hooks.announce;
import static dev.likes.service.delivery.Hooks.counts;
import static dev.likes.service.delivery.Hooks.destination;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Waiting;
import dev.likes.testkit.WebhookReceiver;
import dev.likes.testkit.WebhookReceiver.Answer;
import dev.likes.testkit.WebhookReceiver.Post;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** By the real clock, and with no help from the test: the timeout, the pauses and the leases of two instances. */
@Tag("long")
class WebhookOutageTest {

    private static final Duration OUTAGE = Duration.ofMinutes(5);

    /** Shorter than the 15 s for which a webhook that hangs is waited for. */
    private static final Duration UNDELAYED = Duration.ofSeconds(10);

    /** The longest pause, a try that hangs, and time to deliver. */
    private static final Duration CATCHING_UP = Duration.ofSeconds(90);

    private static final long ITEM = 42;

    @AutoClose
    private final Site site = new Site();

    private final WebhookReceiver steady = new WebhookReceiver();
    private final Map<String, WebhookReceiver> troubled = new HashMap<>();

    @AfterEach
    void closeTheReceivers() {
        steady.close();
        troubled.values().forEach(WebhookReceiver::close);
    }

    @Test
    void fiveMinutesOfTroubleDelayNoOtherDestinationAndLoseNothing() {
        for (Answer trouble : List.of(Answer.FAIL, Answer.HANG, Answer.FAIL_ENDLESSLY, Answer.REDIRECT)) {
            var receiver = new WebhookReceiver();
            receiver.answer(trouble);
            troubled.put("hook" + troubled.size(), receiver);
        }
        Map<String, WebhookReceiver> all = new HashMap<>(troubled);
        all.put("steady", steady);
        List<Instance> instances = List.of(site.start(Hooks.settings(all)), site.start(Hooks.settings(all)));

        List<Long> announced = new ArrayList<>();
        Instant end = Instant.now().plus(OUTAGE);
        while (Instant.now().isBefore(end)) {
            long count = announced.size() + 1L;
            announce(instances.get(announced.size() % 2), ITEM, count);
            announced.add(count);
            await().atMost(UNDELAYED).untilAsserted(() -> {
                assertThat(counts(steady, ITEM)).isEqualTo(announced);
                assertThat(counts(site.events.entries("article"), ITEM)).isEqualTo(announced);
            });
            Waiting.pause(Duration.ofSeconds(3));
        }
        troubled.forEach((name, receiver) -> {
            assertThat(receiver.posts())
                    .as("the tries of %s, with growing pauses", name)
                    .hasSizeBetween(5, 30);
            assertThat(destination(instances.get(0), name).get("lastError").stringValue())
                    .contains(name);
        });

        troubled.values().forEach(receiver -> receiver.answer(Answer.CONFIRM));
        await().atMost(CATCHING_UP)
                .untilAsserted(() -> troubled.values()
                        .forEach(receiver -> assertThat(counts(receiver, ITEM)).isEqualTo(announced)));
        troubled.values().forEach(receiver -> {
            String first = receiver.confirmed().get(0).id();
            assertThat(receiver.posts())
                    .allMatch(Post::signed)
                    .allMatch(post -> post.confirmed() || post.id().equals(first));
        });
        eventually(() ->
                instances.forEach(instance -> assertThat(instance.problems()).isEmpty()));
    }
}
