package dev.likes.service.http.access;

import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.runtime.settings.AuthSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the claims of a JWT must say: the issuer, the audience, the times, and a user. */
record ClaimRules(AuthSettings.JwtSettings settings, IdReader ids, Clock clock) {
    /** The issuer's clock may be ahead of ours. */
    private static final Duration SKEW = Duration.ofMinutes(1);

    private static final double LAST_SECOND = 253_402_300_799.0;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** Whether it has expired is the caller's to check, each time that the token is used. */
    UserTokens.Verified check(byte[] payload) {
        JsonNode claims = parse(payload);
        if (!settings.issuer().isEmpty() && !is(claims.path("iss"), settings.issuer())) {
            throw invalid("iss");
        }
        JsonNode audience = claims.path(settings.audienceClaim());
        if (!settings.audience().isEmpty()
                && !is(audience, settings.audience())
                && !(audience.isArray() && audience.valueStream().anyMatch(each -> is(each, settings.audience())))) {
            throw invalid(settings.audienceClaim());
        }
        Instant notBefore = time(claims, "nbf");
        if (notBefore != null && clock.instant().plus(SKEW).isBefore(notBefore)) {
            throw SignedToken.refusal("it is not valid before " + notBefore);
        }
        Instant expiresAt = time(claims, "exp");
        if (expiresAt == null) {
            throw Callers.badCredentials("The JWT has no exp claim");
        }
        Instant issuedAt = time(claims, "iat");
        if (issuedAt != null && !issuedAt.isBefore(expiresAt)) {
            // Such as one in milliseconds, which no erasure would revoke.
            throw SignedToken.refusal("its iat claim is not before its exp");
        }
        return new UserTokens.Verified(userIn(claims), issuedAt, expiresAt);
    }

    /** A whole number counts as its digits. Anything else that is not text, such as a list, names nobody. */
    private Id userIn(JsonNode claims) {
        JsonNode claim = claims.path(settings.userClaim());
        if (!claim.isString() && !claim.isIntegralNumber()) {
            throw Callers.badCredentials("The JWT has no " + settings.userClaim() + " claim with a user's id");
        }
        Id user = ids.tryUser(claim.asString());
        if (user == null) {
            throw Callers.badCredentials("The JWT's " + settings.userClaim()
                    + " claim is not a user id: with this likes.auth.user-ids, it must be " + ids.userRule());
        }
        return user;
    }

    /** In whole seconds, and no later than the year 9999. */
    private static @Nullable Instant time(JsonNode claims, String name) {
        if (!claims.hasNonNull(name)) {
            return null;
        }
        JsonNode seconds = claims.path(name);
        double value = seconds.doubleValueOpt().orElseThrow(() -> invalid(name));
        return Instant.ofEpochSecond((long) Math.max(0, Math.min(LAST_SECOND, value)));
    }

    private static boolean is(JsonNode claim, String expected) {
        return claim.isString() && claim.stringValue().equals(expected);
    }

    private static JsonNode parse(byte[] payload) {
        try {
            return JSON.readTree(payload);
        } catch (JacksonException malformed) {
            throw SignedToken.refusal("its payload is not JSON that names each claim once");
        }
    }

    private static RuntimeException invalid(String claim) {
        return SignedToken.refusal("its " + claim + " claim is not valid");
    }
}
