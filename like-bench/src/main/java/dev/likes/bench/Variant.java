package dev.likes.bench;

import static dev.likes.bench.Workload.RETURNING;
import static dev.likes.bench.Workload.STATUS;
import static dev.likes.bench.Workload.ZIPF;

import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A kind of type, and how its ids are sent. A text id is made from the number that it stands for. */
enum Variant {
    PLAIN("plain"),
    TEXT_IN_ADDRESS("text ids in the address"),
    /** As the button and like-api send text ids. */
    TEXT_IN_BODY("text ids in the body"),
    VOTES("up and down votes"),
    SIX_REACTIONS("six reactions");

    static final String URL = "https://example.com/posts/";

    private static final String ENCODED_URL = "https%3A%2F%2Fexample.com%2Fposts%2F";

    final String title;

    Variant(String title) {
        this.title = title;
    }

    boolean hasTextIds() {
        return this == TEXT_IN_ADDRESS || this == TEXT_IN_BODY;
    }

    List<String> reactions() {
        return switch (this) {
            case VOTES -> List.of("up", "down");
            case SIX_REACTIONS -> List.of("like", "love", "laugh", "wow", "sad", "angry");
            default -> List.of();
        };
    }

    /** Statuses need likes, so that the items that are asked about have counts. */
    List<Workload> workloads() {
        return switch (this) {
            case VOTES -> List.of(ZIPF);
            case SIX_REACTIONS -> List.of(ZIPF, STATUS);
            default -> List.of(RETURNING, ZIPF, STATUS);
        };
    }

    /** The name of its type. */
    String type() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    List<String> settings() {
        String type = type();
        if (hasTextIds()) {
            return List.of("likes.types." + type + ".ids=text", "likes.auth.user-ids=uuid");
        }
        return this == PLAIN
                ? List.of("likes.types." + type + ".ids=number")
                : List.of("likes.types." + type + ".reactions=" + String.join(",", reactions()));
    }

    /** As it stands in a request. */
    String item(long number) {
        return switch (this) {
            case TEXT_IN_ADDRESS -> ENCODED_URL + number;
            case TEXT_IN_BODY -> URL + number;
            default -> Long.toString(number);
        };
    }

    String user(long number) {
        return hasTextIds() ? new UUID(number * 0x9E3779B97F4A7C15L, number).toString() : Long.toString(number);
    }
}
