package dev.likes.service.http.routes;

import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.ByteArrayBuilder;

/** The JSON of likes and statuses, as {@code openapi.yml} describes it. A mapper would cost more than the look-up does. */
final class Replies {

    private static final JsonFactory JSON = new JsonFactory();
    private static final SerializableString BIZ_ID = new SerializedString("bizId");
    private static final SerializableString LIKED = new SerializedString("liked");
    private static final SerializableString COUNT = new SerializedString("count");

    private Replies() {}

    static byte[] like(BizType type, Id item, Engine.Applied applied) {
        return object(1, json -> {
            json.writeStringProperty("bizType", type.name());
            writeLike(json, item, applied.status());
            json.writeBooleanProperty("changed", applied.changed());
            writeReactions(json, type, applied.status());
        });
    }

    /** {@code users} has the lists of users that were asked for: each one's name, and its users for the item at each place. */
    static byte[] statuses(BizType type, List<Id> items, List<Status> found, Map<String, IntFunction<List<Id>>> users) {
        return object(items.size(), json -> {
            json.writeArrayPropertyStart("items");
            for (int i = 0; i < items.size(); i++) {
                writeLike(json.writeStartObject(), items.get(i), found.get(i));
                writeReactions(json, type, found.get(i));
                if (found.get(i).rule().state() == ItemRule.State.LOCKED) {
                    json.writeBooleanProperty("locked", true);
                }
                for (var list : users.entrySet()) {
                    json.writeArrayPropertyStart(list.getKey());
                    list.getValue().apply(i).forEach(user -> json.writeString(user.text()));
                    json.writeEndArray();
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            if (!type.reactions().isEmpty()) {
                json.writeBooleanProperty("exclusive", type.reactions().exclusive());
            }
        });
    }

    /** {@code liked} and {@code count} speak of the first reaction. */
    private static void writeLike(JsonGenerator json, Id item, Status status) {
        json.writeName(BIZ_ID).writeString(item.text());
        json.writeName(LIKED).writeBoolean(status.holds(0));
        json.writeName(COUNT).writeNumber(status.count(0));
    }

    private static void writeReactions(JsonGenerator json, BizType type, Status status) {
        if (!type.reactions().isEmpty()) {
            List<String> names = type.reactions().names();
            json.writeObjectPropertyStart("counts");
            IntStream.range(0, names.size())
                    .forEach(place -> json.writeNumberProperty(names.get(place), status.count(place)));
            json.writeEndObject().writeArrayPropertyStart("mine");
            IntStream.range(0, names.size()).filter(status::holds).forEach(place -> json.writeString(names.get(place)));
            json.writeEndArray();
        }
    }

    private static byte[] object(int items, Consumer<JsonGenerator> fields) {
        var bytes = new ByteArrayBuilder(64 * (items + 1));
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            fields.accept(json.writeStartObject());
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }
}
