package dev.likes.service.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.likes.service.feeds.live.LiveStreams;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.ReadAllowance;
import dev.likes.service.http.access.Route;
import dev.likes.service.http.server.Exchange;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.BizTypes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Likes, statuses and streams, which are answered where they arrive: Spring MVC's dispatch costs more CPU than a like does.
 * {@code openapi.yml} describes them.
 */
@Component
public class HotRoutes {

    private static final Pattern PATH = Pattern.compile("/api/v1/(?:likes/([^/]+)(?:/([^/]+))?|live/([^/]+))");
    private static final StrictRequests.Declared ID_IN_PATH =
            new StrictRequests.Declared(List.of("bizId", "reaction"), false);
    private static final StrictRequests.Declared ID_IN_BODY = new StrictRequests.Declared(List.of("reaction"), true);

    private static final CompletableFuture<?> DONE = CompletableFuture.completedFuture(true);

    private final Likes likes;
    private final Statuses statuses;
    private final LiveStreams streams;
    private final ReadAllowance allowance;
    private final BizTypes types;
    private final IdReader ids;
    private final JsonMapper json;

    HotRoutes(
            Likes likes,
            Statuses statuses,
            LiveStreams streams,
            ReadAllowance allowance,
            BizTypes types,
            IdReader ids,
            JsonMapper json) {
        this.likes = likes;
        this.statuses = statuses;
        this.streams = streams;
        this.allowance = allowance;
        this.types = types;
        this.ids = ids;
        this.json = json;
    }

    private record LikeBody(
            @Nullable JsonNode bizId,
            @Nullable JsonNode liked,
            @Nullable String reaction) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record StatusQuery(
            @Nullable JsonNode bizIds,
            @Nullable JsonNode likers,
            @Nullable JsonNode among,
            @Nullable String reaction) {}

    /** Begins to answer, or returns null if the path is none of these. A failure of the result is still to be answered. */
    public @Nullable CompletableFuture<?> serve(Exchange exchange) {
        Matcher path = PATH.matcher(exchange.path());
        if (!path.matches()) {
            return null;
        }
        if (path.group(3) != null) {
            return exchange.allows("GET", "HEAD") ? live(exchange, UriUtils.decode(path.group(3), UTF_8)) : DONE;
        }
        String bizType = UriUtils.decode(path.group(1), UTF_8);
        String bizId = path.group(2);
        boolean allowed = bizId == null
                ? exchange.allows("GET", "HEAD", "POST")
                : bizId.equals("query") ? exchange.allows("POST", "PUT", "DELETE") : exchange.allows("PUT", "DELETE");
        if (!allowed) {
            return DONE;
        }
        Route route = switch (exchange.method()) {
            case "PUT" -> Route.LIKE;
            case "DELETE" -> Route.UNLIKE;
            case "POST" -> bizId == null ? Route.SET : Route.QUERY;
            default -> Route.STATUS;
        };
        exchange.admit(route, Map.of("bizType", bizType));
        CompletableFuture<byte[]> reply = switch (route) {
            case SET -> likeByBody(exchange, bizType);
            case QUERY -> query(exchange, bizType);
            case STATUS -> status(exchange, bizType);
            default -> likeByPath(exchange, bizType, UriUtils.decode(bizId, UTF_8));
        };
        return reply.thenAccept(body -> exchange.reply(200, MediaType.APPLICATION_JSON_VALUE, body));
    }

    private CompletableFuture<byte[]> likeByPath(Exchange exchange, String bizType, String inPath) {
        ID_IN_PATH.check(exchange);
        String bizId = StrictRequests.idOf("bizId", inPath, exchange);
        var click = new Likes.Click(
                bizType,
                () -> bizId,
                exchange.parameter("reaction"),
                exchange.method().equals("PUT"));
        return likes.set(exchange.caller(), click, exchange.deadline());
    }

    private CompletableFuture<byte[]> likeByBody(Exchange exchange, String bizType) {
        ID_IN_BODY.check(exchange);
        Caller caller = exchange.caller();
        LikeBody body = bodyOf(exchange, LikeBody.class);
        caller.requireUser();
        String reaction = exchange.parameter("reaction");
        if (reaction != null && body.reaction() != null && !reaction.equalsIgnoreCase(body.reaction())) {
            throw Refusal.invalid("reaction is " + Refusal.quote(reaction) + " in the query, but "
                    + Refusal.quote(body.reaction()) + " in the body");
        }
        return likes.set(
                caller,
                Likes.Click.inBody(bizType, body.bizId(), reaction != null ? reaction : body.reaction(), body.liked()),
                exchange.deadline());
    }

    private CompletableFuture<byte[]> status(Exchange exchange, String bizType) {
        var query = new Statuses.Query(
                bizType,
                type -> RequestIds.itemsInQuery(exchange, ids, type),
                exchange.parameter("likers"),
                null,
                exchange.parameter("reaction"));
        return statuses.of(exchange.caller(), query, exchange.deadline());
    }

    private CompletableFuture<byte[]> query(Exchange exchange, String bizType) {
        Caller caller = exchange.caller();
        exchange.markIfAnonymous();
        StatusQuery body = bodyOf(exchange, StatusQuery.class);
        var query = new Statuses.Query(
                bizType,
                type -> RequestIds.distinct(
                        ids, type, RequestIds.inBody("bizIds", body.bizIds(), RequestIds.MAX_IN_BODY)),
                body.likers() == null || body.likers().isNull()
                        ? exchange.parameter("likers")
                        : body.likers().toString(),
                body.among() == null || body.among().isNull() ? null : body.among(),
                body.reaction() != null ? body.reaction() : exchange.parameter("reaction"));
        return statuses.of(caller, query, exchange.deadline());
    }

    private CompletableFuture<?> live(Exchange exchange, String bizType) {
        exchange.admit(Route.LIVE, Map.of("bizType", bizType));
        Caller caller = exchange.caller();
        BizType type = caller.requireAccessTo(types.named(bizType));
        List<Id> items = RequestIds.itemsInQuery(exchange, ids, type);
        if (items.isEmpty() || exchange.body().length > 0) {
            throw Refusal.invalid(
                    items.isEmpty() ? "bizIds must have 1 to 200 ids" : "A request for a stream cannot have a body");
        }
        if (exchange.method().equals("HEAD")) {
            exchange.reply(200, MediaType.TEXT_EVENT_STREAM_VALUE, new byte[0]);
            return DONE;
        }
        return allowance.within(
                caller,
                items.size() * type.reactions().width(),
                () -> streams.open(
                        type,
                        items,
                        caller.audience(),
                        exchange.bytesAsStream(),
                        exchange::stream,
                        exchange.deadline()));
    }

    private <T> T bodyOf(Exchange exchange, Class<T> form) {
        exchange.requireJson();
        T body = json.readValue(exchange.body(), form);
        if (body == null) {
            throw Refusal.invalid("The body must be one JSON object");
        }
        return body;
    }
}
