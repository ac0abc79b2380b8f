package dev.likes.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import feign.HeaderMap;
import feign.Headers;
import feign.Param;
import feign.QueryMap;
import feign.Request;
import feign.RequestLine;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link LikeRoutes} for text ids. None stands in a path, which a proxy may rewrite. */
interface TextRoutes {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Change(String bizId, boolean liked, @Nullable String reaction) {}

    record Target(String into) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record UsersQuery(
            List<String> bizIds,
            @Nullable Integer likers,
            @Nullable List<String> among,
            @Nullable String reaction) {}

    record ItemUsers(
            String bizId,
            @Nullable List<String> likers,
            @Nullable List<String> among) {}

    record Users(List<ItemUsers> items) {}

    record Statuses(List<TextLikeStatus> items) {}

    record Row(@Nullable String bizId, @Nullable String userId, String likedAt) {}

    record Rows(List<Row> items, @Nullable String next) {}

    record Ranking(List<TextRankedItem> items) {}

    @RequestLine("POST /api/v1/likes/{type}")
    @Headers("Content-Type: application/json")
    TextLikeResult set(
            @Param(value = "type", expander = TypeName.class) String type,
            @HeaderMap Map<String, Object> user,
            Change change);

    @RequestLine("POST /api/v1/likes/{type}/query")
    @Headers("Content-Type: application/json")
    Statuses query(
            @Param(value = "type", expander = TypeName.class) String type,
            @HeaderMap Map<String, Object> user,
            LikeRoutes.Query query);

    @RequestLine("POST /api/v1/likes/{type}/query")
    @Headers("Content-Type: application/json")
    Users users(@Param(value = "type", expander = TypeName.class) String type, UsersQuery query);

    @RequestLine("GET /api/v1/me/likes/{type}")
    Rows likesOf(
            @Param(value = "type", expander = TypeName.class) String type,
            @HeaderMap Map<String, Object> user,
            @QueryMap Map<String, Object> page);

    @RequestLine("GET /api/v1/likes/{type}/-/users")
    Rows likersOf(@Param(value = "type", expander = TypeName.class) String type, @QueryMap Map<String, Object> query);

    @RequestLine("GET /api/v1/rankings/{type}")
    Ranking ranking(@Param(value = "type", expander = TypeName.class) String type, @QueryMap Map<String, Object> query);

    @RequestLine("DELETE /api/v1/users/-/likes")
    LikeRoutes.Removed eraseUser(@QueryMap Map<String, Object> query, Request.Options timeouts);

    @RequestLine("DELETE /api/v1/likes/{type}/-/users")
    LikeRoutes.Removed purgeItem(
            @Param(value = "type", expander = TypeName.class) String type,
            @QueryMap Map<String, Object> query,
            Request.Options timeouts);

    @RequestLine("POST /api/v1/users/-/merge")
    @Headers("Content-Type: application/json")
    MergeResult mergeUser(@QueryMap Map<String, Object> query, Target target, Request.Options timeouts);

    @RequestLine("POST /api/v1/likes/{type}/-/merge")
    @Headers("Content-Type: application/json")
    MergeResult mergeItem(
            @Param(value = "type", expander = TypeName.class) String type,
            @QueryMap Map<String, Object> query,
            Target target,
            Request.Options timeouts);
}
