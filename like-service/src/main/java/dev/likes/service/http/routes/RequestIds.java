package dev.likes.service.http.routes;

import dev.likes.service.http.server.Exchange;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads item ids from query strings and JSON bodies. */
final class RequestIds {
    static final int MAX_IN_QUERY = 200;
    static final int MAX_IN_BODY = 1000;

    private RequestIds() {}

    /** The distinct items of the {@code bizIds} parameter, in their order. */
    static List<Id> itemsInQuery(Exchange exchange, IdReader ids, BizType type) {
        List<String> texts = inQuery(exchange);
        texts.replaceAll(id -> stripped(type, id));
        return distinct(ids, type, texts);
    }

    static List<Id> distinct(IdReader ids, BizType type, List<String> texts) {
        Map<Long, Id> distinct = new LinkedHashMap<>(64);
        for (String text : texts) {
            Id item = ids.item(type, "bizIds", text);
            distinct.putIfAbsent(item.number(), item);
        }
        return List.copyOf(distinct.values());
    }

    /** The {@code bizIds} parameter, comma-separated or repeated. */
    static List<String> inQuery(Exchange exchange) {
        List<String> ids = new ArrayList<>();
        for (String value : exchange.parameters().getOrDefault("bizIds", List.of())) {

            Collections.addAll(ids, value.split(",", -1));
        }
        ids.removeIf(String::isBlank);
        requireAtMost("bizIds", MAX_IN_QUERY, ids.size());
        return ids;
    }

    /** A JSON array of ids. */
    static List<String> inBody(String field, @Nullable JsonNode ids, int limit) {
        if (ids == null || ids.isNull()) {
            return List.of();
        }
        if (!ids.isArray()) {
            throw Refusal.invalid(field + " must be an array");
        }
        requireAtMost(field, limit, ids.size());
        return ids.valueStream()
                .map(id -> {
                    String text = IdReader.textOf(field, id);
                    if (text == null) {
                        throw new Refusal(Reason.INVALID_ID, field + " is missing an id: it has a null");
                    }
                    return text;
                })
                .toList();
    }

    /** In a query, spaces around a number or a UUID are no part of it. Around a text they are a mistake. */
    static String stripped(BizType type, String id) {
        return type.ids() == IdKind.TEXT ? id : id.strip();
    }

    private static void requireAtMost(String field, int limit, int size) {
        if (size > limit) {
            throw new Refusal(Reason.TOO_MANY_IDS, field + " has " + size + " ids, but the limit is " + limit);
        }
    }
}
