package dev.likes.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import feign.Contract;
import feign.Feign;
import feign.FeignException;
import feign.Request;
import feign.jackson.JacksonDecoder;
import feign.jackson.JacksonEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the clients, {@link Rules} and {@link Removals} share: how a call is sent, names its user, and fails. */
final class Calls {

    private static final int IDS_PER_REQUEST = 1000;
    private static final int IDS_PER_REQUEST_WITH_LIKERS = 100;

    /** Well within what a body with text ids may have. */
    private static final int BYTES_PER_REQUEST = 900_000;

    private final LikeClientSettings settings;
    private final Credentials credentials;
    private final Connector connector;

    Calls(LikeClientSettings settings, Connector.Factory connectors, List<LikeClientCustomizer> customizers) {
        this.settings = settings;
        this.credentials = new Credentials(settings);
        this.connector = connectors.to(settings.url(), feign -> {
            setUp(feign);
            customizers.forEach(customizer -> customizer.customize(feign));
        });
    }

    @SuppressWarnings("deprecation") // Contract.Default is the name that older Feigns have too
    private void setUp(Feign.Builder feign) {
        var json = new JacksonDecoder(Json.MAPPER);
        var problems = new ProblemDecoder();
        feign.contract(new Contract.Default())
                .options(timeouts(settings.readTimeout()))
                .encoder(new JacksonEncoder(Json.MAPPER))
                .decoder((response, type) -> {
                    // An application's dismiss404 sends these here, and cannot be undone on a builder.
                    if (response.status() == 404) {
                        throw problems.decode("", response);
                    }
                    return json.decode(response, type);
                })
                .errorDecoder(problems)
                .requestInterceptor(credentials::nameUser)
                .addCapability(credentials.capability());
    }

    <T> T routes(Class<T> routes) {
        return connector.connect(routes);
    }

    Map<String, Object> as(Object userId) {
        return credentials.as(userId);
    }

    /** For the routes that reply only when all their work is done. */
    Request.Options longTimeouts() {
        return timeouts(settings.removalTimeout());
    }

    /** The Feign of Spring Cloud 2021 has no constructor for durations. */
    private Request.Options timeouts(Duration read) {
        return new Request.Options(
                settings.connectTimeout().toMillis(), MILLISECONDS, read.toMillis(), MILLISECONDS, false);
    }

    <T> T send(Supplier<T> request) {
        try {
            return request.get();
        } catch (FeignException noReply) {
            throw LikeServiceException.Unavailable.noReply(settings.url(), noReply.getMessage(), noReply);
        }
    }

    /**
     * Asks about each id once, in as many requests as the service's limit makes necessary.
     *
     * @param likers how many of each item's newest likers to ask for, or null for none
     */
    <T> List<T> query(Collection<?> bizIds, @Nullable Integer likers, Function<LikeRoutes.Query, List<T>> request) {
        return query(bizIds, likers, likers == null ? IDS_PER_REQUEST : IDS_PER_REQUEST_WITH_LIKERS, request);
    }

    /** The same with at most {@code limit} ids in a request. */
    <T> List<T> query(
            Collection<?> bizIds, @Nullable Integer likers, int limit, Function<LikeRoutes.Query, List<T>> request) {
        List<String> ids = bizIds.stream().distinct().map(String::valueOf).toList();
        List<T> statuses = new ArrayList<>();
        for (int from = 0, to = 0; from < ids.size(); from = to) {
            for (int bytes = 0; to < Math.min(ids.size(), from + limit) && bytes < BYTES_PER_REQUEST; to++) {
                // No character of a valid id takes more than three bytes in JSON.
                bytes += 3 * ids.get(to).length() + 3;
            }
            var query = new LikeRoutes.Query(ids.subList(from, to), likers);
            statuses.addAll(send(() -> request.apply(query)));
        }
        return statuses;
    }

    /** The service compares windows as durations, so {@code 86400s} names its {@code 24h}. */
    static Map<String, Object> trend(Duration window, int limit) {
        return Map.of("window", window.toSeconds() + "s", "limit", limit);
    }
}
