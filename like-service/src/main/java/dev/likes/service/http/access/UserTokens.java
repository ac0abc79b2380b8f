package dev.likes.service.http.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.RemoteKeySourceException;
import com.nimbusds.jose.util.Base64URL;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.AuthSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks users' JWTs. A token that has passed is remembered for a short while, as a user sends the same one again and again. */
final class UserTokens {

    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(1);

    /** Some thousands of tokens. Many more would lengthen every young collection. */
    private static final int REMEMBERED_CHARACTERS = 2_000_000;

    private static final JsonMapper JSON = new JsonMapper();

    private final @Nullable KeySet keys;

    /** A public key's check takes long enough to hold up the thread that reads the sockets, and anyone can ask for one. */
    private final Pool signatures = new Pool(
            "jwt",
            Runtime.getRuntime().availableProcessors(),
            null,
            () -> new Refusal(Reason.RATE_LIMITED, "This instance has too many tokens to check"));

    private final JwtDecoder decoder;
    private final String userClaim;
    private final IdReader ids;
    private final Clock clock;
    private final Cache<String, Verified> verified = Caffeine.newBuilder()
            .expireAfterWrite(REMEMBERED_FOR)
            .maximumWeight(REMEMBERED_CHARACTERS)
            .<String, Verified>weigher((token, user) -> token.length())
            .executor(Runnable::run)
            .build();

    record Verified(Id id, @Nullable Instant issuedAt, Instant expiresAt) {}

    UserTokens(AuthSettings.JwtSettings settings, IdReader ids, Clock clock) {
        this.ids = ids;
        this.keys = settings.secret().isEmpty() ? new KeySet(URI.create(settings.jwkSetUri()), clock) : null;
        this.decoder = TokenDecoders.of(settings, keys, clock);
        this.userClaim = settings.userClaim();
        this.clock = clock;
    }

    CompletableFuture<Verified> userOf(String token, Deadline deadline) {
        Verified remembered = verified.getIfPresent(token);
        if (remembered != null) {
            return CompletableFuture.completedFuture(remembered).thenApply(this::unexpired);
        }
        Supplier<Verified> check = () -> {
            Verified user = verify(token);
            verified.put(token, user);
            return unexpired(user);
        };
        return keys == null
                ? CompletableFuture.supplyAsync(check, Runnable::run)
                : keys.readyFor(token, deadline).thenCompose(ready -> signatures.run(deadline, check));
    }

    static Refusal noKeys(RuntimeException cause) {
        return new Refusal(Reason.KEY_SET_UNAVAILABLE, "The keys at likes.auth.jwt.jwk-set-uri cannot be read", cause);
    }

    private Verified unexpired(Verified user) {
        if (!clock.instant().isBefore(user.expiresAt())) {
            throw Callers.badCredentials("The JWT has expired");
        }
        return user;
    }

    private Verified verify(String token) {
        Jwt jwt;
        try {
            jwt = decoder.decode(token);
        } catch (JwtException failure) {
            if (failure.getCause() instanceof RemoteKeySourceException) {
                throw noKeys(failure);
            }
            throw Callers.badCredentials("The JWT is not accepted: " + failure.getMessage());
        }
        Instant expiresAt = jwt.getExpiresAt();
        if (expiresAt == null) {
            throw Callers.badCredentials("The JWT has no exp claim");
        }
        JsonNode claims = claimsIn(token);
        Id user = ids.tryUser(userIn(claims));
        if (user == null) {
            throw Callers.badCredentials("The JWT's " + userClaim
                    + " claim is not a user id: with this likes.auth.user-ids, it must be " + ids.userRule());
        }
        return new Verified(user, claims.has("iat") ? jwt.getIssuedAt() : null, expiresAt);
    }

    /** It reads the verified payload again, as the decoder rounds a long number, and may make a missing {@code iat} up. */
    private static JsonNode claimsIn(String token) {
        return JSON.readTree(new Base64URL(token.substring(token.indexOf('.') + 1, token.lastIndexOf('.'))).decode());
    }

    /** A whole number counts as its digits. Anything else that is not text, such as a list, names nobody. */
    private String userIn(JsonNode claims) {
        JsonNode user = claims.path(userClaim);
        if (user.isString() || user.isIntegralNumber()) {
            return user.asString();
        }
        throw Callers.badCredentials("The JWT has no " + userClaim + " claim with a user's id");
    }
}
