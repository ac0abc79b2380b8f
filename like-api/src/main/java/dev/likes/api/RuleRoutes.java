package dev.likes.api;

import feign.Headers;
import feign.Param;
import feign.QueryMap;
import feign.RequestLine;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Feign interface of {@link Rules}. Ids stand in the query, as a proxy may rewrite a path. */
interface RuleRoutes {

    record Entries(List<Map<String, @Nullable Object>> items) {}

    record Updated(int updated) {}

    record Blocked(boolean blocked) {}

    record Received(Map<String, ReceivedLikes> types) {}

    record Row(String bizType, String bizId, @Nullable String reaction, String likedAt) {}

    record Rows(List<Row> items, @Nullable String next) {}

    @RequestLine("GET /api/v1/items/{type}/-")
    Item item(@Param(value = "type", expander = TypeName.class) String type, @QueryMap Map<String, Object> query);

    @RequestLine("PUT /api/v1/items/{type}/-")
    @Headers("Content-Type: application/json")
    Item setItem(
            @Param(value = "type", expander = TypeName.class) String type,
            @QueryMap Map<String, Object> query,
            Map<String, @Nullable Object> fields);

    @RequestLine("POST /api/v1/items/{type}")
    @Headers("Content-Type: application/json")
    Updated setItems(@Param(value = "type", expander = TypeName.class) String type, Entries entries);

    @RequestLine("GET /api/v1/users/-/block")
    Blocked isBlocked(@QueryMap Map<String, Object> query);

    @RequestLine("PUT /api/v1/users/-/block")
    Blocked block(@QueryMap Map<String, Object> query);

    @RequestLine("DELETE /api/v1/users/-/block")
    Blocked unblock(@QueryMap Map<String, Object> query);

    @RequestLine("GET /api/v1/users/-/received")
    Received received(@QueryMap Map<String, Object> query);

    @RequestLine("GET /api/v1/users/-/likes")
    Rows likes(@QueryMap Map<String, Object> query);
}
