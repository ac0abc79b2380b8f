package dev.likes.service.http.access;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.http.access.Provider.SigningKey;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.AuthSettings.JwtSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How tokens fare while a provider changes its keys, is slow or is down. */
class KeySetTest {

    private final SigningKey current = SigningKey.generate("EC", "current");
    private final SigningKey other = SigningKey.generate("EC", "other");
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
    private final Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
    private final AtomicInteger serials = new AtomicInteger();

    @AutoClose
    private final Provider provider = new Provider(current);

    @Test
    void tokensWithRetiredKeysAreRefusedWithOneFetchInThirtySeconds() {
        UserTokens tokens = started();
        for (int i = 0; i < 50; i++) {
            assertRefused(tokens, token(other, "retired-" + i), Reason.BAD_CREDENTIALS);
        }
        assertThat(provider.fetches).hasValue(2);
        pass(Duration.ofSeconds(29));
        assertRefused(tokens, token(other), Reason.BAD_CREDENTIALS);
        assertThat(provider.fetches).hasValue(2);
        pass(Duration.ofSeconds(1));
        provider.publish(current, other);
        assertThat(userOf(tokens, token(other))).isEqualTo(Id.of(7));
        assertThat(provider.fetches).hasValue(3);
    }

    @Test
    void aProviderThatTakesTwoSecondsLocksNobodyOut() {
        provider.gate = new CompletableFuture<>().completeOnTimeout(true, 2, TimeUnit.SECONDS);
        UserTokens tokens = starting();
        eventually(() -> assertThat(userOf(tokens, token(current))).isEqualTo(Id.of(7)));
        assertThat(provider.fetches).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"503, down", "200, <html>Back soon</html>", "200, {}"})
    void theLastKeysStayWhileTheProviderIsDown(int status, String body) {
        UserTokens tokens = started();
        provider.status = status;
        provider.body = body;
        pass(Duration.ofDays(3));
        for (int i = 0; i < 10; i++) {
            assertThat(userOf(tokens, token(current))).isEqualTo(Id.of(7));
            assertRefused(tokens, token(other), Reason.BAD_CREDENTIALS);
        }
        assertThat(provider.fetches).hasValue(2);
    }

    @Test
    void keysAreRenewedBehindTheRequestsAndAWithdrawnOneStopsCounting() {
        UserTokens tokens = started();
        var gate = new CompletableFuture<>();
        provider.gate = gate;
        provider.publish(other);
        pass(Duration.ofMinutes(4));
        assertThat(userOf(tokens, token(current))).isEqualTo(Id.of(7));
        eventually(() -> assertThat(provider.fetches).hasValue(2));
        gate.complete(true);
        eventually(() -> assertRefused(tokens, token(current), Reason.BAD_CREDENTIALS));
    }

    @Test
    void aKeyWithdrawnDuringAQuietTimeDoesNotCountEvenOnce() {
        UserTokens tokens = started();
        provider.publish(other);
        pass(Duration.ofMinutes(5));
        assertRefused(tokens, token(current), Reason.BAD_CREDENTIALS);
    }

    @Test
    void aProviderThatIsDownFromTheStartIsAnOutageThatEnds() {
        provider.status = 500;
        UserTokens tokens = starting();
        assertRefused(tokens, token(current), Reason.KEY_SET_UNAVAILABLE);
        provider.status = 200;
        pass(Duration.ofSeconds(1));
        assertThat(userOf(tokens, token(current))).isEqualTo(Id.of(7));
    }

    private static Id userOf(UserTokens tokens, String token) {
        return Futures.await(tokens.userOf(token, Deadline.forRequest())).id();
    }

    private UserTokens starting() {
        return new UserTokens(
                new JwtSettings("", provider.address(), "login", "likes", "aud", "sub"),
                new IdReader(new byte[16], IdKind.NUMBER),
                clock);
    }

    private UserTokens started() {
        UserTokens tokens = starting();
        eventually(() -> assertThat(userOf(tokens, token(current))).isEqualTo(Id.of(7)));
        return tokens;
    }

    private void pass(Duration time) {
        now.updateAndGet(before -> before.plus(time));
    }

    private String token(SigningKey key) {
        return token(key, key.published().getKeyID());
    }

    /** Each differs from the last, so that none is remembered. */
    private String token(SigningKey key, String keyId) {
        return key.sign(
                "{\"alg\":\"ES256\",\"kid\":\"" + keyId + "\"}",
                "{\"iss\":\"login\",\"aud\":\"likes\",\"sub\":\"7\",\"exp\":4102444800,\"jti\":\""
                        + serials.incrementAndGet() + "\"}");
    }

    private static void assertRefused(UserTokens tokens, String token, Reason reason) {
        assertThatThrownBy(() -> userOf(tokens, token))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
    }
}
