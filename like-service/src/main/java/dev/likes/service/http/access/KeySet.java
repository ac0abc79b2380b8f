package dev.likes.service.http.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetKeyPair;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An identity provider's public keys. They are fetched at start-up, when they grow old, and when a token names a key
 * that is not among them. The last keys that were read stay in use for as long as the provider is down.
 * Nimbus's own key source would fetch on the request's thread.
 */
final class KeySet {

    private static final Duration RENEWED_AFTER = Duration.ofMinutes(4);

    /** A key that the provider has withdrawn counts for no longer than this, unless the provider is down. */
    private static final Duration OLD_AFTER = Duration.ofMinutes(5);

    /** Anyone can send tokens with made-up key ids, and the provider must not feel them. */
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(30);

    private static final Duration BETWEEN_FIRST_FETCHES = Duration.ofSeconds(1);
    private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_BYTES = 1 << 20;

    private record Fetched(JWKSet keys, Instant at) {}

    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(KeySet.class), "Fetching likes.auth.jwt.jwk-set-uri");

    /** A fetch that was given up may still hold one. */
    private final Executor threads = Background.pool("key-set", 4);

    private final URI address;
    private final Clock clock;

    private volatile @Nullable Fetched known;
    private CompletableFuture<?> latestFetch;
    private Instant lastAsked = Instant.EPOCH;

    KeySet(URI address, Clock clock) {
        this.address = address;
        this.clock = clock;

        this.latestFetch = fetch();
    }

    /** Completes once the keys are as fresh as this token needs, or the provider has been waited for. */
    CompletableFuture<?> readyFor(JWSHeader header, Deadline deadline) {
        Fetched keys = known;
        if (!JWSAlgorithm.Family.SIGNATURE.contains(header.getAlgorithm())) {
            return CompletableFuture.completedFuture(true);
        }
        Supplier<RuntimeException> late = () -> noKeys(new Outage("The provider has not answered yet", null));
        if (keys == null || matching(keys, header).isEmpty()) {
            return deadline.limit(refetch(keys).copy(), late);
        }
        if (hasPassed(OLD_AFTER, keys.at()) && failures.current() == null) {
            return Deadline.in(deadline.remaining().dividedBy(2))
                    .limit(refetch(keys).copy(), late)
                    .handle((fetched, tooLate) -> true);
        }
        if (hasPassed(RENEWED_AFTER, keys.at())) {
            var unused = refetch(keys);
        }
        return CompletableFuture.completedFuture(true);
    }

    /** One for each key at hand that may have signed a token with this header. */
    List<JWSVerifier> verifiersFor(JWSHeader header) {
        if (!JWSAlgorithm.Family.SIGNATURE.contains(header.getAlgorithm())) {
            return List.of();
        }
        Fetched fetched = known;
        if (fetched == null) {
            throw noKeys(new Outage(String.valueOf(failures.current()), null));
        }
        List<JWSVerifier> verifiers = new ArrayList<>();
        try {
            for (JWK key : matching(fetched, header)) {
                verifiers.add(
                        key instanceof OctetKeyPair edwards
                                ? new EdDsaVerifier(edwards)
                                : new DefaultJWSVerifierFactory()
                                        .createJWSVerifier(header, ((AsymmetricJWK) key).toPublicKey()));
            }
        } catch (JOSEException unusable) {
            throw noKeys(new Outage("The key set has a key that cannot be used", unusable));
        }
        return verifiers;
    }

    private static Refusal noKeys(Outage cause) {
        return new Refusal(Reason.KEY_SET_UNAVAILABLE, "The keys at likes.auth.jwt.jwk-set-uri cannot be read", cause);
    }

    /** Starts a fetch, unless one is under way, was started a moment ago, or has brought newer keys. Returns the latest. */
    private synchronized CompletableFuture<?> refetch(@Nullable Fetched seen) {
        if (latestFetch.isDone()
                && Objects.equals(known, seen)
                && hasPassed(seen == null ? BETWEEN_FIRST_FETCHES : BETWEEN_FETCHES, lastAsked)) {
            lastAsked = clock.instant();
            latestFetch = fetch();
        }
        return latestFetch;
    }

    /** Completes normally, whether the provider answers or not. */
    private CompletableFuture<?> fetch() {
        return CompletableFuture.supplyAsync(this::download, threads)
                .orTimeout(FETCH_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .handle((keys, failure) -> {
                    if (failure != null) {
                        failures.report(failure);
                        return false;
                    }
                    known = new Fetched(keys, clock.instant());
                    failures.clear();
                    return true;
                });
    }

    /** A clock that has stepped back must not put off the next fetch. */
    private boolean hasPassed(Duration time, Instant since) {
        return Duration.between(since, clock.instant()).abs().compareTo(time) >= 0;
    }

    private JWKSet download() {
        int timeout = (int) FETCH_TIMEOUT.toMillis();
        try {
            return JWKSet.load(address.toURL(), timeout, timeout, MAX_BYTES);
        } catch (IOException unreachable) {
            throw new UncheckedIOException(unreachable);
        } catch (ParseException malformed) {
            throw new IllegalStateException("The reply is not a key set: " + malformed.getMessage());
        }
    }

    private static List<JWK> matching(Fetched fetched, JWSHeader header) {
        return fetched.keys().filter(JWKMatcher.forJWSHeader(header)).getKeys();
    }
}
