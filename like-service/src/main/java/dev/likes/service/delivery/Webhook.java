package dev.likes.service.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.model.failure.Outage;
import dev.likes.service.runtime.settings.WebhookSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.Outbox;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An address that messages are posted to, one at a time, as Standard Webhooks specifies. The address may hold a token, so no
 * failure names it, or keeps a cause that might.
 */
final class Webhook implements Destination {

    /** No request is begun after this, so a delivery ends well within its lease. */
    private static final Duration ROUND = Duration.ofSeconds(5);

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final String name;
    private final SignedPosts posts;
    private final Clock clock;

    /** What is left to send of the first message, which a round may end in the middle of. */
    private final Deque<Part> parts = new ArrayDeque<>();

    private Outbox.@Nullable Message begun;

    /** A part's id follows from its entries, so it is the same in every try, unless an erasure has changed them. */
    private record Part(String id, String body) {

        List<Part> within(int bytes) {
            List<String> bodies = MessageBodies.split(body, bytes);
            return bodies.size() == 1
                    ? List.of(this)
                    : bodies.stream()
                            .map(some -> new Part(
                                    UUID.nameUUIDFromBytes((id + some).getBytes(UTF_8))
                                            .toString(),
                                    some))
                            .toList();
        }
    }

    Webhook(String name, WebhookSettings settings, Clock clock) {
        this.name = name.toLowerCase(Locale.ROOT);
        this.posts = new SignedPosts(settings, clock);
        this.clock = clock;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Duration lease() {
        return Duration.ofSeconds(30);
    }

    @Override
    public Duration longestPause() {
        return Duration.ofMinutes(1);
    }

    @Override
    public Delivery deliver(List<Outbox.Message> messages) {
        int confirmed = 0;
        for (Deadline round = Deadline.in(ROUND); confirmed < messages.size() && !round.passed(); ) {
            Part part = nextPartOf(messages.get(confirmed));
            HttpResponse.ResponseInfo reply;
            try {
                reply = posts.send(part.id(), part.body());
            } catch (SignedPosts.NoReply silence) {
                return failed(confirmed, String.valueOf(silence.getMessage()), Duration.ZERO);
            }
            if (reply.statusCode() / 100 == 2) {
                parts.pop();
                confirmed += parts.isEmpty() ? 1 : 0;
            } else if (reply.statusCode() != 413 || !halveNextPart()) {
                return refused(confirmed, reply);
            }
        }
        return new Delivery(confirmed, null);
    }

    /** A stored message may be larger than those that are written today. */
    private Part nextPartOf(Outbox.Message message) {
        if (parts.isEmpty() || !message.equals(begun)) {
            begun = message;
            parts.clear();
            parts.addAll(new Part(message.messageId(), message.body()).within(MessageBodies.MOST_BYTES));
        }
        return parts.element();
    }

    /** Returns false if it has only one entry. */
    private boolean halveNextPart() {
        Part part = parts.pop();
        List<Part> smaller = part.within(part.body().length() / 2);
        for (int i = smaller.size() - 1; i >= 0; i--) {
            parts.push(smaller.get(i));
        }
        return smaller.size() > 1;
    }

    private Delivery refused(int confirmed, HttpResponse.ResponseInfo reply) {
        String answer = "answers with HTTP " + reply.statusCode();
        if (reply.statusCode() == 410) {
            return failed(
                    confirmed,
                    answer + " Gone, and is not tried again until the instances are restarted",
                    Delivery.GONE);
        }
        Duration asked =
                reply.headers().firstValue("Retry-After").map(this::retryAfter).orElse(Duration.ZERO);
        return failed(
                confirmed,
                asked.isZero() ? answer : answer + " and asks for a pause of " + asked.toSeconds() + " s",
                asked);
    }

    private Duration retryAfter(String value) {
        try {
            Duration asked = value.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(value))
                    : Duration.between(
                            clock.instant(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from));
            return asked.isNegative() ? Duration.ZERO : Collections.min(List.of(asked, LONGEST_RETRY_AFTER));
        } catch (DateTimeParseException malformed) {
            return Duration.ZERO;
        }
    }

    private Delivery failed(int confirmed, String trouble, Duration notBefore) {
        var failure = new Outage("The webhook " + name + " " + trouble + ", so its counts wait in the outbox", null);
        return new Delivery(confirmed, failure, Set.of(), notBefore);
    }
}
