package dev.likes.api;

import feign.HeaderMap;
import feign.Headers;
import feign.Param;
import feign.RequestLine;
import java.util.List;
import java.util.Map;

/** The Feign interface. {@code user} holds the header that names the user, or nothing. */
interface LikeRoutes {

    record Query(List<String> bizIds) {}

    record Statuses(List<LikeStatus> items) {}

    @RequestLine("PUT /api/v1/likes/{type}/{id}")
    LikeResult like(@Param("type") String type, @Param("id") long id, @HeaderMap Map<String, Object> user);

    @RequestLine("DELETE /api/v1/likes/{type}/{id}")
    LikeResult unlike(@Param("type") String type, @Param("id") long id, @HeaderMap Map<String, Object> user);

    @RequestLine("POST /api/v1/likes/{type}/query")
    @Headers("Content-Type: application/json")
    Statuses query(@Param("type") String type, @HeaderMap Map<String, Object> user, Query query);
}
