package dev.likes.service.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.Route;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.net.URLEncoder;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One line for each call that removes, moves or lets out likes, or bars anyone, and for each that a token was not enough for. */
@Component
class AuditLog {

    private static final Logger log = LoggerFactory.getLogger("dev.likes.audit");
    private static final int STATES_SHOWN = 20;
    private static final int LONGEST_TEXT = 2048;
    private static final Set<Route> ALWAYS = EnumSet.of(
            Route.ERASE,
            Route.PURGE,
            Route.MERGE_USERS,
            Route.MERGE_ITEMS,
            Route.CLAIM,
            Route.BLOCK,
            Route.UNBLOCK,
            Route.REPUBLISH,
            Route.DROP,
            Route.IMPORT,
            Route.CATCH_UP,
            Route.IMPORT_ITEMS,
            Route.IMPORT_BLOCKS,
            Route.EXPORT,
            Route.EXPORT_ITEMS,
            Route.EXPORT_BLOCKS,
            Route.BACKUP);

    private final IdReader ids;
    private final JsonMapper json;

    AuditLog(IdReader ids, JsonMapper json) {
        this.ids = ids;
        this.json = json;
    }

    /** Anyone could fill the log with the public's refusals, so those are only counted. */
    void write(Trail.Asked asked, Exchange exchange, @Nullable String failure) {
        if (failure != null && asked.caller().role() == Caller.Role.PUBLIC) {
            return;
        }
        Route route = asked.route();
        boolean repairs = route == Route.VERIFY && isOn(exchange, "repair");
        boolean locks = (route == Route.SET_ITEM || route == Route.SET_ITEMS)
                && bodyOf(exchange).findValue("state") != null;
        if (ALWAYS.contains(route)
                || repairs
                || locks
                || Reason.FORBIDDEN.code().equals(failure)) {
            log.info(
                    "client={} action={} type={} target={} result={}",
                    asked.caller().client().name(),
                    repairs ? "repair" : route.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    asked.type() == null ? "*" : quoted(asked.type()),
                    targetOf(asked, exchange),
                    failure != null ? failure : isOn(exchange, "dry-run") ? "dry-run" : "ok");
        }
    }

    private String targetOf(Trail.Asked asked, Exchange exchange) {
        JsonNode body = bodyOf(exchange);
        String user = idIn("userId", asked, exchange);
        String item = idIn("bizId", asked, exchange);
        return switch (asked.route()) {
            case CLAIM -> "user:" + asked.caller().user().number();
            case MERGE_USERS -> userOf(user) + ">" + userOf(textIn(body, "into"));
            case MERGE_ITEMS -> itemOf(item) + ">" + itemOf(textIn(body, "into"));
            case SET_ITEM -> itemOf(item) + ":" + quoted(textIn(body, "state"));
            case SET_ITEMS -> statesIn(body);
            case DROP -> "destination:" + quoted(idIn("name", asked, exchange));
            default -> !user.isEmpty() ? userOf(user) : !item.isEmpty() ? itemOf(item) : "*";
        };
    }

    private static String statesIn(JsonNode body) {
        List<JsonNode> items = body.path("items")
                .valueStream()
                .filter(item -> item.has("state"))
                .toList();
        return items.stream()
                        .limit(STATES_SHOWN)
                        .map(item -> itemOf(textIn(item, "bizId")) + ":" + quoted(textIn(item, "state")))
                        .collect(joining(","))
                + (items.size() > STATES_SHOWN ? ",+" + (items.size() - STATES_SHOWN) : "");
    }

    /** As their number, so that no name outlives an erasure. */
    private String userOf(String id) {
        try {
            return "user:" + ids.user("userId", id).number();
        } catch (Refusal invalid) {
            return "user:invalid";
        }
    }

    private static String itemOf(String id) {
        return "item:" + quoted(id);
    }

    /** No text can end the line, or pass for another field. */
    private static String quoted(String text) {
        return URLEncoder.encode(text.substring(0, Math.min(text.length(), LONGEST_TEXT)), UTF_8);
    }

    private static String idIn(String name, Trail.Asked asked, Exchange exchange) {
        String inPath = asked.named().getOrDefault(name, "");
        return inPath.equals("-") ? requireNonNullElse(exchange.parameter(name), inPath) : inPath;
    }

    private static String textIn(JsonNode object, String field) {
        return object.path(field).isValueNode() ? object.path(field).asString("") : "";
    }

    /** As Spring reads a flag. */
    private static boolean isOn(Exchange exchange, String flag) {
        return requireNonNullElse(exchange.parameter(flag), "").matches("(?i)\\s*(true|on|yes|1)\\s*");
    }

    private JsonNode bodyOf(Exchange exchange) {
        try {
            return json.readTree(exchange.body());
        } catch (JacksonException unreadable) {
            return json.missingNode();
        }
    }
}
