package dev.likes.service.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.engine.Marks;
import dev.likes.service.http.access.Caller.Role;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.AuthSettings;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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
    private final Marks marks;
    private final Clock clock;
    private final @Nullable UserTokens userTokens;

    Callers(LikeSettings settings, IdReader ids, Marks marks, Clock clock) {
        this.marks = marks;
        this.clock = clock;
        this.ids = ids;
        this.settings = settings.auth();
        this.userTokens = this.settings.jwt().enabled() ? new UserTokens(this.settings.jwt(), ids, clock) : null;
        if (!this.settings.anyoneCanWrite()) {
            log.warn(
                    "Nobody can like yet: set likes.auth.service-tokens, likes.auth.gateway-token or likes.auth.jwt.secret");
        }
    }

    /** It is complete at once, unless a provider's keys have to be fetched. The address is asked for only if it is anonymous. */
    public CompletableFuture<Caller> of(HttpFields headers, Supplier<String> address, Deadline deadline) {
        try {
            Role role = roleOf(headers);
            return userOf(headers, deadline)
                    .thenApply(user -> new Caller(
                            role, user, role == Role.PUBLIC && user.equals(Id.NO_USER) ? address.get() : null));
        } catch (Refusal refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
    }

    /** The admin token may also come as a Bearer token, which is what Prometheus can send. */
    public boolean isScraper(@Nullable String authorization) {
        String bearer = bearerToken(authorization);
        return bearer != null && matches(bearer, settings.adminToken());
    }

    private Role roleOf(HttpFields headers) {
        String adminToken = headers.get(ADMIN_TOKEN);
        if (adminToken != null && !matches(adminToken, settings.adminToken())) {
            throw badCredentials(ADMIN_TOKEN + " is not the admin token");
        }
        String serviceToken = headers.get(SERVICE_TOKEN);
        Role role = serviceToken == null ? Role.PUBLIC : roleOf(serviceToken);
        return adminToken != null ? Role.OPERATOR : role;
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

    private CompletableFuture<Id> userOf(HttpFields headers, Deadline deadline) {
        if (headers.contains(SERVICE_TOKEN)) {
            return CompletableFuture.completedFuture(userInHeader(headers));
        }
        if (headers.contains(ADMIN_TOKEN)) {
            return CompletableFuture.completedFuture(Id.NO_USER);
        }
        if (headers.contains(settings.userHeader())) {
            if (!settings.trustUserHeader()) {
                throw badCredentials(settings.userHeader() + " counts only with a token in " + SERVICE_TOKEN);
            }
            return CompletableFuture.completedFuture(userInHeader(headers));
        }
        if (userTokens == null || !headers.contains(HttpHeader.AUTHORIZATION)) {
            return CompletableFuture.completedFuture(Id.NO_USER);
        }
        String jwt = bearerToken(headers.get(HttpHeader.AUTHORIZATION));
        if (jwt == null) {
            throw badCredentials("Authorization must be 'Bearer <JWT>'");
        }
        return userTokens
                .userOf(jwt, deadline)
                .thenCompose(token -> marks.of(token.id().number(), deadline).thenApply(mark -> {
                    if (mark.revokes(token.issuedAt(), clock)) {
                        throw badCredentials("The JWT was issued before its user was erased or merged");
                    }
                    return token.id();
                }));
    }

    private Id userInHeader(HttpFields headers) {
        List<String> values = headers.getValuesList(settings.userHeader());
        if (values.isEmpty()) {
            refuseUserInAnotherHeader(headers.get(USER_HEADER_NAME));
            return Id.NO_USER;
        }
        // A gateway that adds its header without stripping the client's would let the client choose the user.
        if (values.size() > 1) {
            throw Refusal.invalid(settings.userHeader() + " was sent more than once");
        }
        return ids.user(settings.userHeader(), values.get(0));
    }

    /** Taken for a request without a user, it would be told that the user likes nothing. */
    private void refuseUserInAnotherHeader(@Nullable String used) {
        if (used != null) {
            throw new Refusal(
                    Reason.UNAUTHENTICATED,
                    "The client names its user in " + Refusal.quote(used) + " (likes.client.user-header), but the"
                            + " service finds none in '" + settings.userHeader() + "' (likes.auth.user-header)");
        }
    }

    private static @Nullable String bearerToken(@Nullable String header) {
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
