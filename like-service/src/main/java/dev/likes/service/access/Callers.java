package dev.likes.service.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.access.Caller.Role;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.ids.IdReader;
import dev.likes.service.model.Id;
import dev.likes.service.settings.AuthSettings;
import dev.likes.service.settings.LikeSettings;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Works out the caller from a request's headers. Bad credentials are refused, never taken for none. */
@Component
public class Callers {

    private static final String SERVICE_TOKEN = "X-Service-Token";
    private static final String ADMIN_TOKEN = "X-Admin-Token";

    /** like-api sends this beside a user's id, with the name of the header that holds the id. */
    private static final String USER_HEADER_NAME = "X-User-Header";

    private static final String BEARER = "Bearer ";
    private static final Logger log = LoggerFactory.getLogger(Callers.class);

    private final AuthSettings settings;
    private final IdReader ids;
    private final @Nullable UserTokens userTokens;

    Callers(LikeSettings settings, IdReader ids, Clock clock) {
        this.ids = ids;
        this.settings = settings.auth();
        this.userTokens = this.settings.jwt().enabled() ? new UserTokens(this.settings.jwt(), ids, clock) : null;
        if (!this.settings.anyoneCanWrite()) {
            log.warn(
                    "Nobody can like yet: set likes.auth.service-tokens, likes.auth.gateway-token or likes.auth.jwt.secret");
        }
    }

    /** A reply that may depend on the caller must not be cached, so this marks it. */
    public Caller of(HttpServletRequest request, HttpServletResponse response) {
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        return of(request);
    }

    private Caller of(HttpServletRequest request) {
        String adminToken = request.getHeader(ADMIN_TOKEN);
        if (adminToken != null && !matches(adminToken, settings.adminToken())) {
            throw badCredentials(ADMIN_TOKEN + " is not the admin token");
        }
        String serviceToken = request.getHeader(SERVICE_TOKEN);
        if (serviceToken != null) {
            Role role = roleOf(serviceToken);
            return new Caller(adminToken != null ? Role.OPERATOR : role, userInHeader(request));
        }
        return adminToken != null ? new Caller(Role.OPERATOR, Id.NO_USER) : withoutToken(request);
    }

    /** The admin token may also come as a Bearer token, which is what Prometheus can send. */
    public Caller ofScraper(HttpServletRequest request) {
        String bearer = bearerToken(request);
        return bearer != null && matches(bearer, settings.adminToken())
                ? new Caller(Role.OPERATOR, Id.NO_USER)
                : of(request);
    }

    public boolean hasServiceToken(HttpServletRequest request) {
        String token = request.getHeader(SERVICE_TOKEN);
        return token != null && settings.serviceTokens().stream().anyMatch(known -> matches(token, known));
    }

    private Role roleOf(String token) {
        for (String serviceToken : settings.serviceTokens()) {
            if (matches(token, serviceToken)) {
                return Role.SERVICE;
            }
        }
        if (matches(token, settings.gatewayToken())) {
            return Role.PUBLIC;
        }
        throw badCredentials(SERVICE_TOKEN + " is neither a service token nor the gateway token");
    }

    private Caller withoutToken(HttpServletRequest request) {
        if (request.getHeader(settings.userHeader()) != null) {
            if (!settings.trustUserHeader()) {
                throw badCredentials(settings.userHeader() + " counts only with a token in " + SERVICE_TOKEN);
            }
            return new Caller(Role.PUBLIC, userInHeader(request));
        }
        if (userTokens == null || request.getHeader(HttpHeaders.AUTHORIZATION) == null) {
            return Caller.ANONYMOUS;
        }
        String jwt = bearerToken(request);
        if (jwt == null) {
            throw badCredentials("Authorization must be 'Bearer <JWT>'");
        }
        return new Caller(Role.PUBLIC, userTokens.userOf(jwt));
    }

    private Id userInHeader(HttpServletRequest request) {
        Enumeration<String> values = request.getHeaders(settings.userHeader());
        if (!values.hasMoreElements()) {
            refuseUserInAnotherHeader(request);
            return Id.NO_USER;
        }
        String value = values.nextElement();
        // A gateway that adds its header without stripping the client's would let the client choose the user.
        if (values.hasMoreElements()) {
            throw new Refusal(Reason.INVALID_REQUEST, settings.userHeader() + " was sent more than once");
        }
        return ids.user(settings.userHeader(), value);
    }

    /** Taken for a request without a user, it would be told that the user likes nothing. */
    private void refuseUserInAnotherHeader(HttpServletRequest request) {
        String used = request.getHeader(USER_HEADER_NAME);
        if (used != null) {
            throw new Refusal(
                    Reason.UNAUTHENTICATED,
                    "The client names its user in " + Refusal.quote(used) + " (likes.client.user-header), but the"
                            + " service finds none in '" + settings.userHeader() + "' (likes.auth.user-header)");
        }
    }

    private static @Nullable String bearerToken(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : null;
    }

    /** Takes the same time wherever the two differ. */
    private static boolean matches(String sent, String configured) {
        return !configured.isEmpty() && MessageDigest.isEqual(sent.getBytes(UTF_8), configured.getBytes(UTF_8));
    }

    static Refusal badCredentials(String detail) {
        return new Refusal(Reason.BAD_CREDENTIALS, detail);
    }
}
