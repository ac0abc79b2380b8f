package dev.likes.service.delivery;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Packs count entries into the bodies of messages. All of it is JSON in ASCII, so a character is a byte. */
public final class MessageBodies {

    /** Well under the 100 KB that Express takes by default. One entry has less than 16 KB. */
    public static final int MOST_BYTES = 64_000;

    private static final int MOST_ENTRIES = 500;

    /**
     * The service's own mapper follows {@code spring.jackson.*}, which must not be able to change this format. The outbox holds
     * ASCII, so other characters are written as JSON's escapes.
     */
    public static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private MessageBodies() {}

    /** The same entries in bodies of at most that size, or of one entry each. */
    static List<String> split(String body, int mostBytes) {
        return body.length() <= mostBytes
                ? List.of(body)
                : of(
                        JSON.readTree(body)
                                .valueStream()
                                .map(JSON::writeValueAsString)
                                .toList(),
                        mostBytes);
    }

    /** Whether it tells of single changes, which no republish could send again. A quote within an id has a backslash. */
    static boolean hasChanges(String body) {
        return body.contains(",\"cause\":\"");
    }

    public static List<String> of(List<String> entries, int mostBytes) {
        List<String> bodies = new ArrayList<>();
        for (int from = 0, to; from < entries.size(); from = to) {
            int bytes = entries.get(from).length() + 2;
            for (to = from + 1; to < Math.min(entries.size(), from + MOST_ENTRIES); to++) {
                bytes += entries.get(to).length() + 1;
                if (bytes > mostBytes) {
                    break;
                }
            }
            bodies.add("[" + String.join(",", entries.subList(from, to)) + "]");
        }
        return bodies;
    }
}
