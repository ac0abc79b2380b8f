package dev.likes.api;

import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code likes.client}.
 *
 * @param url where like-service is: an http or https URL, or {@code lb://} and its name in Spring Cloud's discovery
 * @param token a named client's, or one of its {@code likes.auth.service-tokens}
 * @param userHeader its {@code likes.auth.user-header}
 * @param readTimeout longer than the three seconds in which the service answers or refuses
 * @param removalTimeout for erasing, purging and merging, which reply when they end
 */
@ConfigurationProperties("likes.client")
public record LikeClientSettings(
        URI url,
        @DefaultValue("") String token,
        @DefaultValue(USER_HEADER) String userHeader,
        @DefaultValue(CONNECT_TIMEOUT) Duration connectTimeout,
        @DefaultValue(READ_TIMEOUT) Duration readTimeout,
        @DefaultValue(REMOVAL_TIMEOUT) Duration removalTimeout) {

    private static final String USER_HEADER = "X-User-Id";
    private static final String CONNECT_TIMEOUT = "PT1S";
    private static final String READ_TIMEOUT = "PT4S";
    private static final String REMOVAL_TIMEOUT = "PT30M";

    public LikeClientSettings {
        if (!String.valueOf(url).matches("https?://.+|lb://[A-Za-z0-9.-]+(/[^?#]*)?")
                || (isLoadBalanced(url) && url.getHost() == null)) {
            throw new IllegalArgumentException(
                    "likes.client.url must be an http or https URL, or lb:// and a service's name"
                            + " of letters, digits and hyphens, but is '" + url + "'");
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
                USER_HEADER,
                Duration.parse(CONNECT_TIMEOUT),
                Duration.parse(READ_TIMEOUT),
                Duration.parse(REMOVAL_TIMEOUT));
    }

    static boolean isLoadBalanced(URI url) {
        return "lb".equals(url.getScheme());
    }

    @Override
    public String toString() {
        return "LikeClientSettings[" + url + "]";
    }
}
