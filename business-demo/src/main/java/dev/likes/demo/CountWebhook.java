package dev.likes.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.api.LikeCount;
import dev.likes.api.TextLikeCount;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** Without RabbitMQ, the same counts come by a webhook, signed as Standard Webhooks describes. */
@RestController
@Profile("embedded")
class CountWebhook {

    private static final String HMAC = "HmacSHA256";
    private static final long TOLERANCE_SECONDS = 300;

    private final LikeColumns columns;
    private final JsonMapper json;
    private final SecretKeySpec key;

    CountWebhook(JdbcTemplate jdbc, JsonMapper json, @Value("${demo.webhook-secret}") String secret) {
        this.columns = new LikeColumns(jdbc);
        this.json = json;
        this.key = new SecretKeySpec(Base64.getDecoder().decode(secret.substring("whsec_".length())), HMAC);
    }

    @PostMapping("/like-counts")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void receive(
            @RequestHeader("webhook-id") String id,
            @RequestHeader("webhook-timestamp") long timestamp,
            @RequestHeader("webhook-signature") String signatures,
            @RequestBody byte[] body)
            throws GeneralSecurityException {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(key);
        mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
        byte[] expected = ("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body))).getBytes(UTF_8);
        if (Math.abs(Instant.now().getEpochSecond() - timestamp) > TOLERANCE_SECONDS
                || Stream.of(signatures.split(" "))
                        .noneMatch(given -> MessageDigest.isEqual(given.getBytes(UTF_8), expected))) {
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED, "The signature is wrong or old");
        }
        // A message has the counts of one type.
        if (json.readTree(body).path(0).path("bizType").asString().equals("article")) {
            columns.articles(List.of(json.readValue(body, LikeCount[].class)));
        } else {
            columns.comments(List.of(json.readValue(body, TextLikeCount[].class)));
        }
    }
}
