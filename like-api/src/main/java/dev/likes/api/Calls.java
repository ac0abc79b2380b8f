package dev.likes.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import feign.Client;
import feign.Feign;
import feign.FeignException;
import feign.Request;
import feign.RequestTemplate;
import feign.Retryer;
import feign.jackson.JacksonDecoder;
import feign.jackson.JacksonEncoder;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the two clients share: how a call is sent, names its user, and fails. */
final class Calls {

    private static final int IDS_PER_REQUEST = 1000;
    private static final int IDS_PER_REQUEST_WITH_LIKERS = 100;

    private final LikeClientSettings settings;
    private final Feign.Builder feign;

    @SuppressWarnings("deprecation") // Client.Default is the name that the older Feign of Spring Cloud 2025 has too
    Calls(LikeClientSettings settings, LikeClientCustomizer... customizers) {
        this.settings = settings;
        this.feign = Feign.builder()
                // Buffered: while it streams a body, HttpURLConnection throws on a 401 and loses the reply.
                .client(new Client.Default(null, null, false))
                .options(new Request.Options(settings.connectTimeout(), settings.readTimeout(), false))
                .encoder(new JacksonEncoder(Json.MAPPER))
                .decoder(new JacksonDecoder(Json.MAPPER))
                .errorDecoder(new ProblemDecoder())
                .retryer(Retryer.NEVER_RETRY)
                .requestInterceptor(request -> request.header("X-Service-Token", settings.token()))
                .requestInterceptor(this::decodeUser);
        Stream.of(customizers).forEach(customizer -> customizer.customize(feign));
    }

    <T> T routes(Class<T> routes) {
        return feign.target(routes, settings.url().toString());
    }

    /** The second header lets a service that reads its users from another header say so. */
    Map<String, Object> as(Object userId) {
        return Map.of(
                settings.userHeader(),
                URLEncoder.encode(userId.toString(), UTF_8),
                "X-User-Header",
                settings.userHeader());
    }

    /** Feign reads braces in a header's value as a template, so the user's id passes that step encoded. */
    private void decodeUser(RequestTemplate request) {
        for (String encoded : request.headers().getOrDefault(settings.userHeader(), List.of())) {
            request.removeHeader(settings.userHeader())
                    .headerLiteral(settings.userHeader(), URLDecoder.decode(encoded, UTF_8));
        }
    }

    /** For the routes that reply only when all their work is done. */
    Request.Options longTimeouts() {
        return new Request.Options(settings.connectTimeout(), settings.removalTimeout(), false);
    }

    <T> T send(Supplier<T> request) {
        try {
            return request.get();
        } catch (FeignException noReply) {
            throw new LikeServiceException.Unavailable(
                    0, "no-reply", "No usable reply from " + settings.url() + ": " + noReply.getMessage(), noReply);
        }
    }

    /**
     * Asks about each id once, in as many requests as the service's limit makes necessary.
     *
     * @param likers how many of each item's newest likers to ask for, or null for none
     */
    <T> List<T> query(Collection<?> bizIds, @Nullable Integer likers, Function<LikeRoutes.Query, List<T>> request) {
        List<String> ids = bizIds.stream().distinct().map(String::valueOf).toList();
        int limit = likers == null ? IDS_PER_REQUEST : IDS_PER_REQUEST_WITH_LIKERS;
        List<T> statuses = new ArrayList<>();
        for (int from = 0; from < ids.size(); from += limit) {
            var query = new LikeRoutes.Query(ids.subList(from, Math.min(ids.size(), from + limit)), likers);
            statuses.addAll(send(() -> request.apply(query)));
        }
        return statuses;
    }

    /** The service compares windows as durations, so {@code 86400s} names its {@code 24h}. */
    static Map<String, Object> trend(Duration window, int limit) {
        return Map.of("window", window.toSeconds() + "s", "limit", limit);
    }
}
