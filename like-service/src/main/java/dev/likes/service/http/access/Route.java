package dev.likes.service.http.access;

import static dev.likes.service.http.access.Caller.Role.OPERATOR;
import static dev.likes.service.http.access.Caller.Role.PUBLIC;
import static dev.likes.service.http.access.Caller.Role.SERVICE;
import static dev.likes.service.runtime.settings.ClientSettings.Right.MANAGE;
import static dev.likes.service.runtime.settings.ClientSettings.Right.MONITOR;
import static dev.likes.service.runtime.settings.ClientSettings.Right.READ;
import static dev.likes.service.runtime.settings.ClientSettings.Right.REMOVE;
import static dev.likes.service.runtime.settings.ClientSettings.Right.WRITE;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.runtime.settings.ClientSettings.Right;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every route, with who may call it. A type's own settings may ask more of the public; {@link Caller} has those rules. */
public enum Route {
    LIKE("PUT /api/v1/likes/{bizType}/{bizId}", PUBLIC, WRITE),
    UNLIKE("DELETE /api/v1/likes/{bizType}/{bizId}", PUBLIC, WRITE),
    SET("POST /api/v1/likes/{bizType}", PUBLIC, WRITE),
    STATUS("GET /api/v1/likes/{bizType}", PUBLIC, READ),
    QUERY("POST /api/v1/likes/{bizType}/query", PUBLIC, READ),
    LIVE("GET /api/v1/live/{bizType}", PUBLIC, READ),
    MINE("GET /api/v1/me/likes/{bizType}", PUBLIC, READ),
    LIKERS("GET /api/v1/likes/{bizType}/{bizId}/users", PUBLIC, READ),
    RANKING("GET /api/v1/rankings/{bizType}", PUBLIC, READ),
    TIANJI_SET("POST /likes", PUBLIC, WRITE),
    TIANJI_LIST("GET /likes/list", PUBLIC, READ),
    NEW_VISITOR("POST /api/v1/visitors", PUBLIC, WRITE),
    CLAIM("POST /api/v1/me/claim", PUBLIC, WRITE),

    ITEM("GET /api/v1/items/{bizType}/{bizId}", SERVICE, READ),
    SET_ITEM("PUT /api/v1/items/{bizType}/{bizId}", SERVICE, MANAGE),
    SET_ITEMS("POST /api/v1/items/{bizType}", SERVICE, MANAGE),
    IS_BLOCKED("GET /api/v1/users/{userId}/block", SERVICE, READ),
    BLOCK("PUT /api/v1/users/{userId}/block", SERVICE, MANAGE),
    UNBLOCK("DELETE /api/v1/users/{userId}/block", SERVICE, MANAGE),
    RECEIVED("GET /api/v1/users/{userId}/received", SERVICE, READ),
    ALL_LIKES("GET /api/v1/users/{userId}/likes", SERVICE, READ),
    ERASE("DELETE /api/v1/users/{userId}/likes", SERVICE, REMOVE),
    PURGE("DELETE /api/v1/likes/{bizType}/{bizId}/users", SERVICE, REMOVE),
    MERGE_USERS("POST /api/v1/users/{userId}/merge", SERVICE, REMOVE),
    MERGE_ITEMS("POST /api/v1/likes/{bizType}/{bizId}/merge", SERVICE, REMOVE),
    REPORT("GET /admin/v1/status", SERVICE, MONITOR),
    METRICS("GET /actuator/prometheus", SERVICE, MONITOR),

    LIKES_OF_USER("GET /admin/v1/users/{userId}/likes/{bizType}", OPERATOR, READ),
    FLUSH("POST /admin/v1/flush", OPERATOR, MANAGE),
    VERIFY("POST /admin/v1/verify/{bizType}", OPERATOR, MANAGE),
    REPUBLISH("POST /admin/v1/republish/{bizType}", OPERATOR, MANAGE),
    DROP("DELETE /admin/v1/outbox/{name}", OPERATOR, REMOVE),
    IMPORT("POST /admin/v1/import/{bizType}", OPERATOR, MANAGE),
    CATCH_UP("POST /admin/v1/import/{bizType}/catch-up", OPERATOR, MANAGE),
    IMPORT_ITEMS("POST /admin/v1/import/{bizType}/items", OPERATOR, MANAGE),
    IMPORT_BLOCKS("POST /admin/v1/import/users/blocked", OPERATOR, MANAGE),
    EXPORT("GET /admin/v1/export/{bizType}", OPERATOR, READ),
    EXPORT_ITEMS("GET /admin/v1/export/{bizType}/items", OPERATOR, READ),
    EXPORT_BLOCKS("GET /admin/v1/export/users/blocked", OPERATOR, READ),
    BACKUP("GET /admin/v1/backup", OPERATOR, READ);

    /** These touch no type, or find theirs out late, when {@link Caller#mayUse} decides. Any other that names none touches all. */
    private static final Set<Route> NOT_OF_ALL_TYPES = Set.of(TIANJI_SET, TIANJI_LIST, NEW_VISITOR, IS_BLOCKED);

    private static final Map<String, Route> BY_REQUEST =
            Stream.of(values()).collect(toMap(route -> route.method + " " + route.template, route -> route));

    private final String method;
    private final String template;
    private final Caller.Role least;
    private final Right right;

    Route(String request, Caller.Role least, Right right) {
        this.method = request.substring(0, request.indexOf(' '));
        this.template = request.substring(method.length() + 1);
        this.least = least;
        this.right = right;
    }

    public static @Nullable Route of(String method, String template) {
        return BY_REQUEST.get((method.equals("HEAD") ? "GET" : method) + " " + template);
    }

    public String template() {
        return template;
    }

    /** Prometheus can send a token only in this way. */
    public boolean takesAsBearer(Caller caller) {
        return caller.role() == OPERATOR ? this == METRICS : right == MONITOR;
    }

    public boolean isForMonitors() {
        return right == MONITOR;
    }

    /** The one check of rights. {@code type} is the one that the request's address names. */
    public void admit(Caller caller, @Nullable String type) {
        Client client = caller.client();
        if (least == OPERATOR) {
            caller.requireOperator();
        } else if (least == SERVICE && right != MONITOR) {
            caller.requireService();
        }
        if (!client.rights().contains(right)) {
            throw caller.refusal(
                    right == MONITOR
                            ? "This needs the admin token in X-Admin-Token, or the token of a client that may monitor"
                            : "The client " + client.name() + " may not "
                                    + right.name().toLowerCase(Locale.ROOT));
        }
        if (type != null ? !client.mayTouch(type) : !client.types().isEmpty() && !NOT_OF_ALL_TYPES.contains(this)) {
            throw caller.otherType();
        }
    }
}
