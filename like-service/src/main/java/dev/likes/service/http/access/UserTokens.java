package dev.likes.service.http.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Checks users' JWTs, with a shared secret or with a provider's keys. */
final class UserTokens {
    /** A user sends the same token again and again. A secret's check is as quick as remembering it, but a public key's is not. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(1);

    /** Some thousands of tokens. Many more would lengthen every young collection. */
    private static final int REMEMBERED_CHARACTERS = 2_000_000;

    private final @Nullable KeySet keys;

    /** A public key's check takes long enough to hold up the thread that reads the sockets, and anyone can ask for one. */
    private final Pool signatures = new Pool(
            "jwt",
            Runtime.getRuntime().availableProcessors(),
            null,
            () -> new Refusal(Reason.RATE_LIMITED, "This instance has too many tokens to check"));

    private final List<JWSVerifier> secret;
    private final ClaimRules rules;
    private final Clock clock;
    private final Cache<String, Verified> verified = Caffeine.newBuilder()
            .expireAfterWrite(REMEMBERED_FOR)
            .maximumWeight(REMEMBERED_CHARACTERS)
            .<String, Verified>weigher((token, user) -> token.length())
            .executor(Runnable::run)
            .build();

    record Verified(Id id, @Nullable Instant issuedAt, Instant expiresAt) {}

    UserTokens(AuthSettings.JwtSettings settings, IdReader ids, Clock clock) {
        this.keys = settings.secret().isEmpty() ? new KeySet(URI.create(settings.jwkSetUri()), clock) : null;
        this.secret = keys == null ? List.of(verifierOf(settings.secret())) : List.of();
        this.rules = new ClaimRules(settings, ids, clock);
        this.clock = clock;
    }

    CompletableFuture<Verified> userOf(String token, Deadline deadline) {
        KeySet provider = keys;
        return CompletableFuture.completedFuture(token)
                .thenCompose(same -> provider == null
                        ? CompletableFuture.completedFuture(bySecret(new SignedToken(token)))
                        : byKeys(provider, token, deadline))
                .thenApply(this::unexpired);
    }

    private Verified bySecret(SignedToken token) {
        return rules.check(token.payload(token.header.getAlgorithm().equals(JWSAlgorithm.HS256) ? secret : List.of()));
    }

    private CompletableFuture<Verified> byKeys(KeySet provider, String text, Deadline deadline) {
        Verified remembered = verified.getIfPresent(text);
        if (remembered != null) {
            return CompletableFuture.completedFuture(remembered);
        }
        var token = new SignedToken(text);
        return provider.readyFor(token.header, deadline)
                .thenCompose(ready -> signatures.run(deadline, () -> {
                    Verified user = rules.check(token.payload(provider.verifiersFor(token.header)));
                    verified.put(text, user);
                    return user;
                }));
    }

    private Verified unexpired(Verified user) {
        if (!clock.instant().isBefore(user.expiresAt())) {
            throw Callers.badCredentials("The JWT has expired");
        }
        return user;
    }

    private static JWSVerifier verifierOf(String secret) {
        try {
            return new MACVerifier(secret);
        } catch (JOSEException tooShort) {
            throw new IllegalStateException("The secret's length has been checked", tooShort);
        }
    }
}
