package dev.likes.testkit;

import static dev.likes.testkit.Waiting.inParallel;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Calls one instance of a {@link Deployment}, with its tokens. */
public class LikeHttp {

    private final Http anonymous;

    public LikeHttp(String baseUrl) {
        this.anonymous = new Http(baseUrl);
    }

    /** What a status query says of one item. */
    public record Status(boolean liked, long count) {}

    public Http anonymous() {
        return anonymous;
    }

    public Http service() {
        return anonymous.with("X-Service-Token", Deployment.SERVICE_TOKEN);
    }

    public Http as(long userId) {
        return service().with("X-User-Id", userId);
    }

    public Http operator() {
        return anonymous.with("X-Admin-Token", Deployment.ADMIN_TOKEN);
    }

    public Http.Reply trySet(String type, long bizId, long userId, boolean liked) {
        return as(userId).send(liked ? "PUT" : "DELETE", "/api/v1/likes/" + type + "/" + bizId);
    }

    public JsonNode like(String type, long bizId, long userId) {
        return trySet(type, bizId, userId, true).ok();
    }

    public JsonNode unlike(String type, long bizId, long userId) {
        return trySet(type, bizId, userId, false).ok();
    }

    /** Users {@code first} to {@code last} like the item. */
    public void likeAll(String type, long bizId, long first, long last) {
        inParallel((int) (last - first + 1), 16, i -> like(type, bizId, first + i));
    }

    public Status status(String type, long bizId, long userId) {
        return requireNonNull(statuses(as(userId), type, List.of(bizId)).get(bizId));
    }

    public long count(String type, long bizId) {
        return requireNonNull(counts(type, List.of(bizId)).get(bizId));
    }

    public Map<Long, Long> counts(String type, Collection<Long> bizIds) {
        return statuses(service(), type, bizIds).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, item -> item.getValue().count()));
    }

    public Map<Long, Status> statuses(Http caller, String type, Collection<Long> bizIds) {
        List<Long> ids = List.copyOf(bizIds);
        Map<Long, Status> statuses = new LinkedHashMap<>();
        for (int from = 0; from < ids.size(); from += 1000) {
            String query = "{\"bizIds\":" + ids.subList(from, Math.min(ids.size(), from + 1000)) + "}";
            for (JsonNode item : caller.sendJson("POST", "/api/v1/likes/" + type + "/query", query)
                    .ok()
                    .get("items")) {
                statuses.put(
                        Long.valueOf(item.get("bizId").stringValue()),
                        new Status(
                                item.get("liked").booleanValue(),
                                item.get("count").longValue()));
            }
        }
        return statuses;
    }

    /** Sets an item's owner or state, given as JSON. */
    public Http.Reply setItem(String type, long bizId, String fields) {
        return service().sendJson("PUT", "/api/v1/items/" + type + "/" + bizId, fields);
    }

    public Http.Reply setBlocked(long userId, boolean blocked) {
        return service().send(blocked ? "PUT" : "DELETE", "/api/v1/users/" + userId + "/block");
    }

    public Http.Reply mergeItems(String type, long from, long into) {
        return service().sendJson("POST", "/api/v1/likes/" + type + "/" + from + "/merge", "{\"into\":" + into + "}");
    }

    public Http.Reply mergeUsers(long from, long into) {
        return service().sendJson("POST", "/api/v1/users/" + from + "/merge", "{\"into\":" + into + "}");
    }

    public Http.Reply erase(long userId) {
        return service().send("DELETE", "/api/v1/users/" + userId + "/likes");
    }

    /** A user in a browser, whose token was issued at that time. */
    public Http signedIn(long userId, @Nullable Instant issuedAt) {
        return anonymous.with("Authorization", "Bearer " + Deployment.jwtOf(userId, issuedAt));
    }

    public void flush() {
        operator().post("/admin/v1/flush").ok();
    }

    /** The operator's status of one type. */
    public JsonNode report(String type) {
        return report().get("types")
                .valueStream()
                .filter(entry -> entry.get("bizType").stringValue().equals(type))
                .findFirst()
                .orElseThrow();
    }

    public JsonNode report() {
        return operator().get("/admin/v1/status").ok();
    }

    /** The sum of the Prometheus samples whose line begins with this text. */
    public double metric(String start) {
        return operator()
                .get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    public Http.Reply importCsv(String typeAndQuery, HttpRequest.BodyPublisher csv) {
        return operator().with("Content-Type", "text/csv").send("POST", "/admin/v1/import/" + typeAndQuery, csv);
    }

    public Http.Reply importCsv(String typeAndQuery, String csv) {
        return importCsv(typeAndQuery, HttpRequest.BodyPublishers.ofString(csv));
    }
}
