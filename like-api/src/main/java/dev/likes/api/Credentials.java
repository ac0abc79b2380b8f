package dev.likes.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import feign.Capability;
import feign.Client;
import feign.Request;
import feign.RequestTemplate;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Puts the token and the user on a request. The token is added as the request leaves, so Feign does not log it. An
 * application's interceptor that relays the signed-in user cannot change whom a call is for.
 */
final class Credentials {

    static final String TOKEN = "X-Service-Token";

    /** This lets a service that reads its users from another header say so. */
    private static final String USER_HEADER_NAME = "X-User-Header";

    private final LikeClientSettings settings;

    /** Carries the user past the interceptors, and is never sent. It is random, as some relay a browser's headers. */
    private final String carrier = "X-Like-User-" + UUID.randomUUID();

    Credentials(LikeClientSettings settings) {
        this.settings = settings;
    }

    /** The id is encoded, because Feign reads braces in a header's value as a template. */
    Map<String, Object> as(Object userId) {
        String encoded = URLEncoder.encode(userId.toString(), UTF_8);
        return Map.of(carrier, encoded);
    }

    /** An interceptor, to run after the application's own and before those of a {@link LikeClientCustomizer}. */
    void nameUser(RequestTemplate request) {
        request.removeHeader(settings.userHeader());
        request.headers()
                .getOrDefault(carrier, List.of())
                .forEach(encoded -> request.header(settings.userHeader(), encoded));
    }

    Capability capability() {
        return new AroundClient();
    }

    private Request addTo(Request request) {
        Map<String, Collection<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(request.headers());
        headers.putIfAbsent(TOKEN, List.of(settings.token()));
        Collection<String> user = headers.remove(carrier);
        if (user != null) {
            String encoded = user.iterator().next();
            headers.computeIfPresent(
                    settings.userHeader(),
                    (name, given) -> given.stream()
                            .map(value -> value.equals(encoded) ? URLDecoder.decode(value, UTF_8) : value)
                            .toList());
            headers.put(USER_HEADER_NAME, List.of(settings.userHeader()));
        }
        return Request.create(
                request.httpMethod(),
                request.url(),
                headers,
                request.body(),
                request.charset(),
                request.requestTemplate());
    }

    /** It wraps whichever client the builder ends up with. It is public because Feign calls it by reflection. */
    public final class AroundClient implements Capability {
        @Override
        public Client enrich(Client client) {
            return (request, options) -> client.execute(addTo(request), options);
        }
    }
}
