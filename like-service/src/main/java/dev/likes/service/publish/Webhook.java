package dev.likes.service.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.likes.service.batching.Deadline;
import dev.likes.service.failure.Outage;
import dev.likes.service.settings.WebhookSettings;
import dev.likes.service.store.Outbox;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * An address that messages are posted to, one at a time, signed as Standard Webhooks specifies. The address may hold a
 * token, so no failure names it, or keeps a cause that might.
 */
final class Webhook implements Destination {

    private static final Duration PATIENCE = Duration.ofSeconds(15);

    /** No message is begun after this, so a delivery ends well within its lease. */
    private static final Duration ROUND = Duration.ofSeconds(5);

    /** A reply's body means nothing. It is read only so that the connection can be used again. */
    private static final Duration BODY_PATIENCE = Duration.ofMillis(250);

    private static final String HMAC = "HmacSHA256";

    private final String name;
    private final URI address;
    private final SecretKeySpec key;
    private final Clock clock;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();

    Webhook(String name, WebhookSettings settings, Clock clock) {
        this.name = name.toLowerCase(Locale.ROOT);
        this.address = URI.create(settings.url());
        this.key = new SecretKeySpec(settings.key(), HMAC);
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
        for (Deadline round = Deadline.in(ROUND); confirmed < messages.size() && !round.passed(); confirmed++) {
            String trouble = post(messages.get(confirmed));
            if (trouble != null) {
                return new Delivery(
                        confirmed,
                        new Outage("The webhook " + name + " " + trouble + ", so its counts wait in the outbox", null));
            }
        }
        return new Delivery(confirmed, null);
    }

    /** What went wrong, or null. */
    private @Nullable String post(Outbox.Message message) {
        var outcome = new CompletableFuture<Object>();
        var exchange = http.sendAsync(requestFor(message), reply -> {
            outcome.complete(reply.statusCode());
            return HttpResponse.BodySubscribers.discarding();
        });
        try {
            var ended = exchange.handle((reply, failure) -> failure == null || outcome.complete(failure));
            Object result = Deadline.in(PATIENCE).poll(outcome);
            if (result instanceof Integer status) {
                Deadline.in(BODY_PATIENCE).poll(ended);
                return status / 100 == 2 ? null : "answers with HTTP " + status;
            }
            return result instanceof Throwable failure
                    ? "cannot be reached ("
                            + requireNonNullElse(failure.getCause(), failure)
                                    .getClass()
                                    .getSimpleName() + ")"
                    : "does not answer within " + PATIENCE.toSeconds() + " s";
        } finally {
            exchange.cancel(true);
        }
    }

    private HttpRequest requestFor(Outbox.Message message) {
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        return HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("User-Agent", "like-service")
                .header("webhook-id", message.messageId())
                .header("webhook-timestamp", timestamp)
                .header(
                        "webhook-signature",
                        "v1," + sign(String.join(".", message.messageId(), timestamp, message.body())))
                .POST(HttpRequest.BodyPublishers.ofString(message.body()))
                .build();
    }

    private String sign(String text) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(key);
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + HMAC, e);
        }
    }
}
