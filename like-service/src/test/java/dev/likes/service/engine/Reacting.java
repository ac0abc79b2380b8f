package dev.likes.service.engine;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reacts to one type's items, and checks their counts everywhere. */
record Reacting(Site site, String type, List<String> names) {
    JsonNode set(Instance instance, long item, long user, String reaction, boolean given) {
        return instance.as(user)
                .send(given ? "PUT" : "DELETE", "/api/v1/likes/" + type + "/" + item + "?reaction=" + reaction)
                .ok();
    }

    JsonNode give(Instance instance, long item, long user, String reaction) {
        return set(instance, item, user, reaction, true);
    }

    JsonNode status(Instance instance, long item, long user) {
        return instance.as(user)
                .get("/api/v1/likes/" + type + "?bizIds=" + item)
                .ok()
                .at("/items/0");
    }

    List<Long> counts(JsonNode holder) {
        return names.stream()
                .map(name -> holder.get("counts").get(name).longValue())
                .toList();
    }

    static List<String> mine(JsonNode holder) {
        return holder.get("mine").valueStream().map(JsonNode::stringValue).toList();
    }

    /** The reaction as the database's helpers name it. */
    String stored(String reaction) {
        return reaction.equals(names.get(0)) ? type : type + ":" + reaction;
    }

    /** Flushes, then checks the API, the records, the stored counts and the newest event. */
    void assertEverywhere(Instance instance, long item, List<Long> counts) {
        instance.flush();
        assertThat(counts(status(instance, item, 1))).as("the API").isEqualTo(counts);
        assertThat(names.stream().map(name -> (long) site.database()
                        .records(stored(name))
                        .getOrDefault(item, Set.of())
                        .size()))
                .as("records")
                .isEqualTo(counts);
        assertThat(names.stream()
                        .map(name -> site.database().counts(stored(name)).getOrDefault(item, 0L)))
                .as("stored counts")
                .isEqualTo(counts);
        eventually(() -> assertThat(entries(item).stream()
                        .max(Comparator.comparingLong(
                                entry -> entry.get("version").longValue()))
                        .map(this::counts))
                .as("the column")
                .contains(counts));
    }

    List<JsonNode> entries(long item) {
        return site.events.entries(type).stream()
                .filter(entry -> entry.get("bizId").stringValue().equals(Long.toString(item)))
                .toList();
    }
}
