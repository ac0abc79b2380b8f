package dev.likes.api;

import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code likes.client}.
 *
 * @param url where like-service is
 * @param token one of its {@code likes.auth.service-tokens}
 * @param userHeader its {@code likes.auth.user-header}
 * @param readTimeout longer than the three seconds in which the service answers or refuses
 * @param removalTimeout for erasing a user or purging an item, which reply when they end
 */
@ConfigurationProperties("likes.client")
public record LikeClientSettings(
        URI url,
        @DefaultValue("") String token,
        @DefaultValue("X-User-Id") String userHeader,
        @DefaultValue("1s") Duration connectTimeout,
        @DefaultValue("4s") Duration readTimeout,
        @DefaultValue("30m") Duration removalTimeout) {

    public LikeClientSettings {
        if (!String.valueOf(url).matches("https?://.+")) {
            throw new IllegalArgumentException("likes.client.url must be an http or https URL, but is '" + url + "'");
        }
        if (token.isBlank()) {
            throw new IllegalArgumentException(
                    "likes.client.token must be one of like-service's likes.auth.service-tokens");
        }
    }

    /** With the default header and timeouts. */
    public static LikeClientSettings of(String url, String token) {
        return new LikeClientSettings(
                URI.create(url),
                token,
                "X-User-Id",
                Duration.ofSeconds(1),
                Duration.ofSeconds(4),
                Duration.ofMinutes(30));
    }

    @Override
    public String toString() {
        return "LikeClientSettings[" + url + "]";
    }
}
