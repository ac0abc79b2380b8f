package dev.likes.service.runtime.settings;

import dev.likes.service.model.IdKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings under {@code likes.auth}. A role without a token is off. */
public record AuthSettings(
        @DefaultValue List<String> serviceTokens,
        @DefaultValue Map<String, ClientSettings> clients,
        @DefaultValue("") String gatewayToken,
        @DefaultValue("") String adminToken,
        @DefaultValue JwtSettings jwt,
        @DefaultValue("") String visitorSecret,
        @DefaultValue("X-User-Id") String userHeader,
        @DefaultValue("false") boolean trustUserHeader,
        @DefaultValue("number") IdKind userIds) {

    public AuthSettings {
        serviceTokens = serviceTokens.stream().filter(token -> !token.isEmpty()).toList();
        serviceTokens.forEach(token -> Checks.token(token, "auth.service-tokens"));
        Checks.token(gatewayToken, "auth.gateway-token");
        Checks.token(adminToken, "auth.admin-token");
        Checks.require(
                !serviceTokens.contains(gatewayToken), "auth.gateway-token", "must differ from the service tokens");
        Checks.require(
                adminToken.isEmpty() || !(adminToken.equals(gatewayToken) || serviceTokens.contains(adminToken)),
                "auth.admin-token",
                "must differ from the other tokens");
        Set<String> taken = new HashSet<>(serviceTokens);
        Collections.addAll(taken, gatewayToken, adminToken);
        clients.forEach((name, client) -> client.token()
                .forEach(token -> Checks.require(
                        token.isEmpty() || taken.add(token),
                        "auth.clients." + name + ".token",
                        "must differ from the other tokens")));
        Checks.secret(visitorSecret, "auth.visitor-secret");
        Checks.require(userHeader.matches("[A-Za-z0-9_-]+"), "auth.user-header", "must be a header name");
    }

    public boolean anyoneCanWrite() {
        return !serviceTokens.isEmpty()
                || !clients.isEmpty()
                || !gatewayToken.isEmpty()
                || trustUserHeader
                || jwt.enabled();
    }

    /** How users' own tokens are checked: with an HS256 secret, or with a key set. */
    public record JwtSettings(
            @DefaultValue("") String secret,
            @DefaultValue("") String jwkSetUri,
            @DefaultValue("") String issuer,
            @DefaultValue("") String audience,
            @DefaultValue("aud") String audienceClaim,
            @DefaultValue("sub") String userClaim) {

        public JwtSettings {
            Checks.secret(secret, "auth.jwt.secret");
            Checks.require(!userClaim.isBlank(), "auth.jwt.user-claim", "must name a claim");
            Checks.require(!audienceClaim.isBlank(), "auth.jwt.audience-claim", "must name a claim");
            Checks.require(
                    audienceClaim.equals("aud") || !audience.isEmpty(),
                    "auth.jwt.audience",
                    "is needed with likes.auth.jwt.audience-claim");
            if (!jwkSetUri.isEmpty()) {
                Checks.httpUrl(jwkSetUri, "auth.jwt.jwk-set-uri");
                Checks.require(
                        secret.isEmpty(), "auth.jwt.secret", "cannot be set together with likes.auth.jwt.jwk-set-uri");
                Checks.require(!issuer.isEmpty(), "auth.jwt.issuer", "is needed with a key set");
                Checks.require(!audience.isEmpty(), "auth.jwt.audience", "is needed with a key set");
            }
        }

        public boolean enabled() {
            return !secret.isEmpty() || !jwkSetUri.isEmpty();
        }
    }
}
