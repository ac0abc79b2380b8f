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

/** The Feign interface. {@code user} holds the header that names the user, or nothing. */
interface LikeRoutes {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Query(List<String> bizIds, @Nullable Integer likers) {}

    record Statuses(List<LikeStatus> items) {}

    record ItemLikers(long bizId, List<Long> likers) {}

    record Likers(List<ItemLikers> items) {}

    /** A row of either list: it has one of the two ids. */
    record Row(@Nullable Long bizId, @Nullable Long userId, String likedAt) {}

    record Rows(List<Row> items, @Nullable String next) {}

    record Ranking(List<RankedItem> items) {}

    record Removed(long removed) {}

    @RequestLine("PUT /api/v1/likes/{type}/{id}")
    LikeResult like(
            @Param(value = "type", expander = TypeName.class) String type,
            @Param("id") long id,
            @HeaderMap Map<String, Object> user);

    @RequestLine("DELETE /api/v1/likes/{type}/{id}")
    LikeResult unlike(
            @Param(value = "type", expander = TypeName.class) String type,
            @Param("id") long id,
            @HeaderMap Map<String, Object> user);

    @RequestLine("POST /api/v1/likes/{type}/query")
    @Headers("Content-Type: application/json")
    Statuses query(
            @Param(value = "type", expander = TypeName.class) String type,
            @HeaderMap Map<String, Object> user,
            Query query);

    @RequestLine("POST /api/v1/likes/{type}/query")
    @Headers("Content-Type: application/json")
    Likers newestLikers(@Param(value = "type", expander = TypeName.class) String type, Query query);

    @RequestLine("GET /api/v1/me/likes/{type}")
    Rows likesOf(
            @Param(value = "type", expander = TypeName.class) String type,
            @HeaderMap Map<String, Object> user,
            @QueryMap Map<String, Object> page);

    @RequestLine("GET /api/v1/likes/{type}/{id}/users")
    Rows likersOf(
            @Param(value = "type", expander = TypeName.class) String type,
            @Param("id") long id,
            @QueryMap Map<String, Object> page);

    @RequestLine("GET /api/v1/rankings/{type}?limit={limit}")
    Ranking ranking(@Param(value = "type", expander = TypeName.class) String type, @Param("limit") int limit);

    @RequestLine("GET /api/v1/rankings/{type}")
    Ranking trending(
            @Param(value = "type", expander = TypeName.class) String type, @QueryMap Map<String, Object> query);

    @RequestLine("DELETE /api/v1/users/{id}/likes")
    Removed eraseUser(@Param("id") long id, Request.Options timeouts);

    @RequestLine("DELETE /api/v1/likes/{type}/{id}/users")
    Removed purgeItem(
            @Param(value = "type", expander = TypeName.class) String type,
            @Param("id") long id,
            Request.Options timeouts);
}
