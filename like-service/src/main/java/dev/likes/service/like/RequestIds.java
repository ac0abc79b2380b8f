package dev.likes.service.like;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.ids.IdReader;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdKind;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/** Reads item ids from query strings and JSON bodies. */
public final class RequestIds {
    static final int MAX_IN_QUERY = 200;
    static final int MAX_IN_BODY = 1000;

    private RequestIds() {}

    /** The distinct items of the {@code bizIds} parameter, in their order. */
    public static List<Id> itemsInQuery(HttpServletRequest request, IdReader ids, BizType type) {
        return distinct(ids, type, inQuery(request).stream().map(id -> inQuery(type, id)));
    }

    static List<Id> distinct(IdReader ids, BizType type, Stream<String> texts) {
        Map<Long, Id> distinct = new LinkedHashMap<>(64);
        texts.map(text -> ids.item(type, "bizIds", text)).forEach(item -> distinct.putIfAbsent(item.number(), item));
        return List.copyOf(distinct.values());
    }

    /** The {@code bizIds} parameter, comma-separated or repeated. */
    static List<String> inQuery(HttpServletRequest request) {
        List<String> ids = new ArrayList<>();
        for (String value : requireNonNullElse(request.getParameterValues("bizIds"), new String[0])) {

            Collections.addAll(ids, StringUtils.tokenizeToStringArray(value, ",", false, true));
        }
        ids.removeIf(String::isBlank);
        requireAtMost(MAX_IN_QUERY, ids.size());
        return ids;
    }

    /** A JSON array of ids. */
    static List<String> inBody(@Nullable JsonNode ids) {
        if (ids == null || ids.isNull()) {
            return List.of();
        }
        if (!ids.isArray()) {
            throw new Refusal(Reason.INVALID_REQUEST, "bizIds must be an array");
        }
        requireAtMost(MAX_IN_BODY, ids.size());
        return ids.valueStream()
                .map(id -> {
                    String text = IdReader.textOf("bizIds", id);
                    if (text == null) {
                        throw new Refusal(Reason.INVALID_ID, "bizIds is missing an id: it has a null");
                    }
                    return text;
                })
                .toList();
    }

    /** In a query, spaces around a number or a UUID are no part of it. Around a text they are a mistake. */
    static String inQuery(BizType type, String id) {
        return type.ids() == IdKind.TEXT ? id : id.strip();
    }

    private static void requireAtMost(int limit, int size) {
        if (size > limit) {
            throw new Refusal(Reason.TOO_MANY_IDS, "bizIds has " + size + " ids, but the limit is " + limit);
        }
    }
}
