package dev.likes.service;

import dev.likes.testkit.TextHttp;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Calls an instance's type with reactions, by ids as text. */
public record Votes(Instance service, String type) {

    public JsonNode give(Object item, Object user, String reaction) {
        return new TextHttp(service, type)
                .react(item.toString(), user.toString(), reaction, true)
                .ok();
    }

    public JsonNode takeBack(Object item, Object user, String reaction) {
        return new TextHttp(service, type)
                .react(item.toString(), user.toString(), reaction, false)
                .ok();
    }

    /** What the user holds. */
    public List<String> of(Object item, Object user) {
        return status(item, user)
                .get("mine")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList();
    }

    /** As in {@code {"up":1,"down":0}}, with single quotes. */
    public String counts(Object item) {
        return status(item, 1).get("counts").toString().replace('"', '\'');
    }

    private JsonNode status(Object item, Object user) {
        return new TextHttp(service, type)
                .status(item.toString(), user.toString())
                .ok()
                .at("/items/0");
    }
}
