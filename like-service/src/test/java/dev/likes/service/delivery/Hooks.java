package dev.likes.service.delivery;

import static dev.likes.testkit.Waiting.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.testkit.WebhookReceiver;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the tests of destinations share. */
final class Hooks {

    private Hooks() {}

    /** The settings for these webhooks by name, and then the others. */
    static String[] settings(Map<String, WebhookReceiver> webhooks, String... others) {
        return Stream.concat(
                        webhooks.entrySet().stream()
                                .flatMap(webhook -> webhook.getValue().settings(webhook.getKey()).stream()),
                        Stream.of(others))
                .toArray(String[]::new);
    }

    /** One more like of the article, in a message of its own. */
    static void announce(Instance service, long article, long user) {
        service.like("article", article, user);
        service.flush();
    }

    /** The article's counts in the confirmed messages, in order of arrival. */
    static List<Long> counts(WebhookReceiver receiver, long article) {
        return counts(
                receiver.confirmed().stream()
                        .flatMap(post -> post.entries().stream())
                        .toList(),
                article);
    }

    static List<Long> counts(List<JsonNode> entries, long article) {
        return entries.stream()
                .filter(entry -> entry.get("bizId").asLong() == article)
                .map(entry -> entry.get("likedTimes").longValue())
                .toList();
    }

    static List<String> destinations(Instance service) {
        return service.report()
                .get("destinations")
                .valueStream()
                .map(entry -> entry.get("name").stringValue())
                .toList();
    }

    /** The status of one destination. */
    static JsonNode destination(Instance service, String name) {
        return service.report()
                .get("destinations")
                .valueStream()
                .filter(entry -> entry.get("name").stringValue().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The status lacks the destination " + name));
    }

    static void awaitDepth(Instance service, String name, long depth) {
        eventually(() -> assertThat(destination(service, name).get("depth").asLong(-1))
                .as("what waits for " + name)
                .isEqualTo(depth));
    }

    /** Makes the relay try now, whatever its pause, and says whether that emptied its outbox. */
    static boolean retry(Instance service, String name) {
        return requireNonNull(service.bean(Relays.class).named(name)).pass();
    }
}
