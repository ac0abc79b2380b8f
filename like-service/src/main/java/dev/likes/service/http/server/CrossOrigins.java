package dev.likes.service.http.server;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import java.util.List;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.springframework.stereotype.Component;
import org.springframework.web.cors.CorsConfiguration;

/** Lets pages of the allowed origins call the likes' routes, and refuses those of others before anything changes. */
@Component
public final class CrossOrigins {

    private static final List<String> METHODS = List.of("GET", "PUT", "POST", "DELETE");
    private static final int PREFLIGHT_SECONDS = 1800;

    private final CorsConfiguration rules = new CorsConfiguration();
    private final boolean enabled;
    private final Proxies proxies;

    CrossOrigins(LikeSettings settings, Proxies proxies) {
        rules.setAllowedOrigins(settings.cors().allowedOrigins());
        this.enabled = !settings.cors().allowedOrigins().isEmpty();
        this.proxies = proxies;
    }

    /** Adds its headers to the reply. A preflight it answers itself, and returns true. */
    public boolean answers(Exchange exchange) {
        if (!enabled || !(exchange.path().startsWith("/api/") || exchange.path().startsWith("/likes"))) {
            return false;
        }
        HttpFields asked = exchange.request.getHeaders();
        HttpFields.Mutable reply = exchange.response.getHeaders();
        reply.add(HttpHeader.VARY, "Origin, Access-Control-Request-Method, Access-Control-Request-Headers");
        String origin = asked.get(HttpHeader.ORIGIN);
        if (origin == null || origin.equalsIgnoreCase(proxies.originOf(exchange.request))) {
            return false;
        }
        String planned =
                exchange.method().equals("OPTIONS") ? asked.get(HttpHeader.ACCESS_CONTROL_REQUEST_METHOD) : null;
        String allowed = rules.checkOrigin(origin);
        if (allowed == null || !METHODS.contains(requireNonNullElse(planned, exchange.method()))) {
            throw new Refusal(
                    Reason.FORBIDDEN,
                    "This request's origin is not among likes.cors.allowed-origins, or its method is not the API's");
        }
        reply.put(HttpHeader.ACCESS_CONTROL_ALLOW_ORIGIN, allowed)
                .put(HttpHeader.ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After");
        if (planned != null) {
            reply.put(HttpHeader.ACCESS_CONTROL_ALLOW_METHODS, String.join(",", METHODS))
                    .put(HttpHeader.ACCESS_CONTROL_ALLOW_HEADERS, asked.get(HttpHeader.ACCESS_CONTROL_REQUEST_HEADERS))
                    .put(HttpHeader.ACCESS_CONTROL_MAX_AGE, PREFLIGHT_SECONDS);
            exchange.reply(200, null, BodyReader.EMPTY);
        }
        return planned != null;
    }
}
