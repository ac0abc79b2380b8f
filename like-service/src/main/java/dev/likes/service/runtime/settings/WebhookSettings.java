package dev.likes.service.runtime.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code likes.webhooks.<name>}. An address often holds a token, so no message repeats it either.
 *
 * @param secret more than one while it is being changed
 * @param types none means all
 */
public record WebhookSettings(
        @DefaultValue("") String url,
        @DefaultValue List<String> secret,
        @DefaultValue List<String> types) {

    private static final String SECRET_START = "whsec_";

    /** The bytes that sign its messages. */
    public List<byte[]> keys() {
        return secret.stream().map(WebhookSettings::keyOf).toList();
    }

    void check(String name, Set<String> declaredTypes) {
        String setting = "webhooks." + name;
        Checks.require(
                name.matches(TypeSettings.NAME) && !name.equalsIgnoreCase(RabbitSettings.NAME),
                setting,
                "needs a name that matches " + TypeSettings.NAME + ", other than " + RabbitSettings.NAME);
        Checks.require(
                !url.matches("https?://[^/?#@]*_[^/?#@]*([/?#].*)?"),
                setting + ".url",
                "has an underscore in its host name, which Java's HTTP client cannot call; give that host a name with a hyphen");
        Checks.require(
                isUrl(),
                setting + ".url",
                "must be an http or https URL, with a valid host and port, and without a user or a password");
        Checks.require(
                !secret.isEmpty() && secret.stream().allMatch(WebhookSettings::isSecret),
                setting + ".secret",
                "must be whsec_ and then 24 to 64 bytes in base64, as from: echo whsec_$(openssl rand -base64 32)");
        types.forEach(type -> Checks.require(
                declaredTypes.contains(type),
                setting + ".types",
                "has '" + type + "', which is not declared under likes.types"));
    }

    private boolean isUrl() {
        try {
            var address = new URI(url);
            return url.matches("https?://.*")
                    && address.getHost() != null
                    && address.getUserInfo() == null
                    && address.getPort() != 0
                    && address.getPort() <= 65_535;
        } catch (URISyntaxException malformed) {
            return false;
        }
    }

    private static boolean isSecret(String secret) {
        return secret.matches(SECRET_START + "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?")
                && keyOf(secret).length >= 24
                && keyOf(secret).length <= 64;
    }

    private static byte[] keyOf(String secret) {
        return Base64.getDecoder().decode(secret.substring(SECRET_START.length()));
    }

    @Override
    public String toString() {
        return "WebhookSettings" + types;
    }
}
