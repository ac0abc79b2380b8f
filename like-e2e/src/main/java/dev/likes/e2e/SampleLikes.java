package dev.likes.e2e;

import static java.util.stream.Collectors.joining;

import dev.likes.testkit.Http;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** The likes that the demo's articles and comments start with. */
final class SampleLikes {

    /** Over how many days each sample item got its likes. The most liked are the oldest, so trending has another order. */
    private static final int[] DAYS = {3, 5, 900, 20, 2, 120};

    private SampleLikes() {}

    /** Importing them again changes nothing. The republish brings the columns in line after a change of store. */
    static void addThrough(Http operator) {
        add(operator, "article", 1000, "heart", 41, 17, 1283, 96, 8, 230);
        add(operator, "article", 1000, "clap", 12, 3, 57, 20, 1, 9);
        add(operator, "article", 1000, "idea", 7, 9, 88, 14, 4, 31);
        add(operator, "article", 1000, "laugh", 0, 2, 5, 1, 0, 46);
        add(operator, "comment", 1000, "up", 3, 2, 1, 5, 12, 4);
        add(operator, "comment", 2000, "down", 0, 1, 1, 0, 3, 1);
        List.of("article", "comment")
                .forEach(type -> operator.post("/admin/v1/republish/" + type).ok());
    }

    /** The counts are those of the items 1, 2, 3 and so on. */
    private static void add(Http operator, String type, int firstUser, String reaction, int... counts) {
        long now = Instant.now().getEpochSecond();
        String csv = IntStream.range(0, counts.length)
                .boxed()
                .flatMap(item -> IntStream.range(0, counts[item])
                        .mapToObj(user -> (item + 1) + "," + (firstUser + user) + "," + reaction + ","
                                + (now
                                        - Duration.ofDays(DAYS[item]).toSeconds()
                                                * (counts[item] - user)
                                                / counts[item])))
                .collect(joining("\n", "biz_id,user_id,reaction,liked_at\n", ""));
        operator.with("Content-Type", "text/csv")
                .send("POST", "/admin/v1/import/" + type, HttpRequest.BodyPublishers.ofString(csv))
                .ok();
    }
}
