package dev.likes.service.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.likes.service.runtime.settings.WebhookSettings;
import dev.likes.service.runtime.threads.Deadline;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Posts to a webhook's address, with a signature for each of its secrets. */
final class SignedPosts {

    private static final Duration PATIENCE = Duration.ofSeconds(15);
    /** A reply's body means nothing. It is read only so that the connection can be used again. */
    private static final Duration BODY_PATIENCE = Duration.ofMillis(250);

    private static final String HMAC = "HmacSHA256";

    private final URI address;
    private final List<SecretKeySpec> keys;
    private final Clock clock;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();

    /** Its message follows the webhook's name. */
    static final class NoReply extends Exception {
        NoReply(String trouble) {
            super(trouble, null, false, false);
        }
    }

    SignedPosts(WebhookSettings settings, Clock clock) {
        this.address = URI.create(settings.url());
        this.keys = settings.keys().stream()
                .map(key -> new SecretKeySpec(key, HMAC))
                .toList();
        this.clock = clock;
    }

    HttpResponse.ResponseInfo send(String id, String body) throws NoReply {
        var outcome = new CompletableFuture<Object>();
        var exchange = http.sendAsync(requestFor(id, body), reply -> {
            outcome.complete(reply);
            return HttpResponse.BodySubscribers.discarding();
        });
        try {
            var ended = exchange.handle((reply, failure) -> failure == null || outcome.complete(failure));
            Object result = Deadline.in(PATIENCE).poll(outcome);
            if (result instanceof HttpResponse.ResponseInfo reply) {
                Deadline.in(BODY_PATIENCE).poll(ended);
                return reply;
            }
            throw new NoReply(
                    result instanceof Throwable failure
                            ? "cannot be reached ("
                                    + requireNonNullElse(failure.getCause(), failure)
                                            .getClass()
                                            .getSimpleName() + ")"
                            : "does not answer within " + PATIENCE.toSeconds() + " s");
        } finally {
            exchange.cancel(true);
        }
    }

    private HttpRequest requestFor(String id, String body) {
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        byte[] signed = String.join(".", id, timestamp, body).getBytes(UTF_8);
        return HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("User-Agent", "like-service")
                .header("webhook-id", id)
                .header("webhook-timestamp", timestamp)
                .header(
                        "webhook-signature",
                        keys.stream().map(key -> "v1," + sign(key, signed)).collect(joining(" ")))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
    }

    private static String sign(SecretKeySpec key, byte[] text) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(key);
            return Base64.getEncoder().encodeToString(mac.doFinal(text));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + HMAC, e);
        }
    }
}
