package dev.likes.e2e.faults;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Lets the run treat all types alike: a plain type has the one reaction {@code like}, and a user holds one or none. */
final class Reactions {

    static final String NONE = "nothing";
    static final String LIKE = "like";

    private Reactions() {}

    static List<String> of(String type) {
        return type.equals(Stage.EXCLUSIVE) ? List.of("up", "down") : List.of(LIKE);
    }

    /** What a write's reply or a status's item says that the user holds. */
    static List<String> heldIn(JsonNode item, String type) {
        if (type.equals(Stage.EXCLUSIVE)) {
            return item.get("mine").valueStream().map(JsonNode::stringValue).toList();
        }
        return item.get("liked").booleanValue() ? List.of(LIKE) : List.of();
    }

    /** From an item of a status or a live stream. */
    static long countInStatus(JsonNode item, String reaction) {
        return countIn(item, reaction, "count");
    }

    /** From an entry of a count event. */
    static long countInEvent(JsonNode entry, String reaction) {
        return countIn(entry, reaction, "likedTimes");
    }

    /** As the testkit's databases name it. */
    static String stored(String type, String reaction) {
        return of(type).indexOf(reaction) == 0 ? type : type + ":" + reaction;
    }

    private static long countIn(JsonNode item, String reaction, String plainField) {
        return (reaction.equals(LIKE)
                        ? item.get(plainField)
                        : item.get("counts").get(reaction))
                .longValue();
    }
}
