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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private final Visitors visitors;
    private final Map<String, Client> byToken = new LinkedHashMap<>();

    Callers(LikeSettings settings, IdReader ids, Marks marks, Visitors visitors, Clock clock) {
        this.ids = ids;
        this.marks = marks;
        this.visitors = visitors;
        this.clock = clock;
        this.settings = settings.auth();
        this.settings.serviceTokens().forEach(token -> byToken.put(token, Client.SERVICE));
        this.settings
                .clients()
                .forEach((name, client) ->
                        client.token().forEach(token -> byToken.put(token, Client.named(name, client))));
        byToken.put(this.settings.gatewayToken(), Client.PUBLIC);
        this.userTokens = this.settings.jwt().enabled() ? new UserTokens(this.settings.jwt(), ids, clock) : null;
        if (!this.settings.anyoneCanWrite() && !settings.takesVisitors()) {
            log.warn(
                    "Nobody can like yet: set likes.auth.service-tokens, likes.auth.gateway-token, likes.auth.jwt.secret or likes.types.<name>.visitors");
        }
    }

    /** It is complete at once, unless a provider's keys have to be fetched. The address is asked for only if it is anonymous. */
    public CompletableFuture<Caller> of(HttpFields headers, Supplier<String> address, Deadline deadline) {
        try {
            Client client = clientOf(headers);
            return userOf(client.role(), headers, deadline)
                    .thenApply(user -> new Caller(
                            client,
                            user,
                            client.role() == Role.PUBLIC && user.equals(Id.NO_USER) ? address.get() : null));
        } catch (Refusal refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
    }

    /** The visitor whose token this is; empty once they have been claimed or erased. */
    public CompletableFuture<Optional<Id>> visitorOf(String token, Deadline deadline) {
        return visitors.verify(token, deadline)
                .exceptionally(failure -> {
                    throw Refusal.invalid("visitor is not a visitor's token, or has expired");
                })
                .thenCompose(verified -> unlessRevoked(verified, deadline));
    }

    /** The operator or a client, if theirs is the request's Bearer token. */
    public @Nullable Caller bearerOf(HttpFields headers) {
        String bearer = bearerToken(headers.get(HttpHeader.AUTHORIZATION));
        Client client =
                bearer == null ? null : matches(bearer, settings.adminToken()) ? Client.ADMIN : holderOf(bearer);
        return client == null || client.role() == Role.PUBLIC ? null : new Caller(client, Id.NO_USER, null);
    }

    private Client clientOf(HttpFields headers) {
        String adminToken = headers.get(ADMIN_TOKEN);
        if (adminToken != null && !matches(adminToken, settings.adminToken())) {
            throw badCredentials(ADMIN_TOKEN + " is not the admin token");
        }
        String serviceToken = headers.get(SERVICE_TOKEN);
        Client client = serviceToken == null ? Client.PUBLIC : holderOf(serviceToken);
        if (client == null) {
            throw badCredentials(SERVICE_TOKEN + " is neither a service token nor the gateway token");
        }
        return adminToken != null ? Client.ADMIN : client;
    }

    private @Nullable Client holderOf(String token) {
        for (var known : byToken.entrySet()) {
            if (matches(token, known.getKey())) {
                return known.getValue();
            }
        }
        return null;
    }

    private CompletableFuture<Id> userOf(Role role, HttpFields headers, Deadline deadline) {
        if (headers.contains(SERVICE_TOKEN)) {
            return CompletableFuture.completedFuture(
                    role == Role.PUBLIC ? account(userInHeader(headers)) : userInHeader(headers));
        }
        if (headers.contains(ADMIN_TOKEN)) {
            return CompletableFuture.completedFuture(Id.NO_USER);
        }
        if (headers.contains(settings.userHeader())) {
            if (!settings.trustUserHeader()) {
                throw badCredentials(settings.userHeader() + " counts only with a token in " + SERVICE_TOKEN);
            }
            return CompletableFuture.completedFuture(account(userInHeader(headers)));
        }
        String jwt = bearerToken(headers.get(HttpHeader.AUTHORIZATION));
        if (jwt != null && Visitors.isVisitorToken(jwt)) {
            return visitors.verify(jwt, deadline).thenCompose(token -> userOf(token, deadline));
        }
        if (userTokens == null || !headers.contains(HttpHeader.AUTHORIZATION)) {
            return CompletableFuture.completedFuture(Id.NO_USER);
        }
        if (jwt == null) {
            throw badCredentials("Authorization must be 'Bearer <JWT>'");
        }
        return userTokens
                .userOf(jwt, deadline)
                .thenCompose(token -> userOf(token, deadline))
                .thenApply(Callers::account);
    }

    private CompletableFuture<Id> userOf(UserTokens.Verified token, Deadline deadline) {
        return unlessRevoked(token, deadline)
                .thenApply(user -> user.orElseThrow(
                        () -> badCredentials("The JWT was issued before its user was erased or merged")));
    }

    private CompletableFuture<Optional<Id>> unlessRevoked(UserTokens.Verified token, Deadline deadline) {
        return marks.of(token.id().number(), deadline)
                .thenApply(mark -> mark.revokes(token.issuedAt(), clock) ? Optional.empty() : Optional.of(token.id()));
    }

    /** Only a visitor's own token, or a service, may speak for them. */
    private static Id account(Id user) {
        if (Visitors.isVisitor(user)) {
            throw badCredentials("A user's id cannot have the form of a visitor's");
        }
        return user;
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
