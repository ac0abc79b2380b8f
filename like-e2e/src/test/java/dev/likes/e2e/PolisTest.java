package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Database;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The real votes of a Polis conversation, on Seattle's minimum wage in 2014. {@code LIKES_POLIS} names their folder. */
@Tag("long")
class PolisTest {

    private static final Map<String, String> REACTIONS = Map.of("1", "up", "-1", "down", "0", "pass");

    /** Polis counts from 0, which is an id only as text. */
    private static final String[] SETTINGS = {
        "likes.auth.user-ids=text",
        "likes.types.imported.ids=text",
        "likes.types.imported.reactions=up,down,pass",
        "likes.types.clicked.ids=text",
        "likes.types.clicked.reactions=up,down,pass",
        "likes.types.clicked.partitions=2"
    };

    private final Path file = Path.of(System.getenv().getOrDefault("LIKES_POLIS", ""), "votes.csv");

    private record Vote(String comment, String voter, String reaction) {}

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "postgresql", "mongodb"})
    void eachVotersLastVoteCountsWhetherTheFileIsImportedOrClicked(String store, @TempDir Path directory)
            throws IOException {
        List<Vote> votes = readVotes();
        var deployment = new Deployment(Servers.shared().redis(), store);
        try (var events = new CountEvents(deployment.rabbit(), "#");
                var first = deployment.launch(Application.QUICK, SETTINGS);
                var second = deployment.launch(Application.QUICK, SETTINGS)) {
            List<LikeHttp> both = List.of(new LikeHttp(first.url()), new LikeHttp(second.url()));
            Shell.ofOperator(directory, first).with("VOTES", file).succeed("""
                    scripts/likes import imported "$VOTES" --reactions 1:up,-1:down,0:pass \\
                      --columns biz_id:comment-id,user_id:voter-id,reaction:vote,liked_at:timestamp
                    """);

            click(both, votes.subList(0, votes.size() / 2));
            both.get(0).flush();
            deployment.redis().empty();
            click(both, votes.subList(votes.size() / 2, votes.size()));
            both.get(1).flush();

            Map<List<String>, Vote> last = votes.stream()
                    .collect(toMap(vote -> List.of(vote.comment(), vote.voter()), vote -> vote, (old, next) -> next));
            Map<String, List<Vote>> standing = last.values().stream().collect(groupingBy(Vote::reaction));
            assertThat(List.of("up", "down", "pass"))
                    .map(reaction -> standing.get(reaction).size())
                    .containsExactly(1358, 922, 592);
            for (String type : List.of("imported", "clicked")) {
                standing.forEach((reaction, expected) -> assertEverywhere(
                        new TextHttp(both.get(1), type), deployment.database(), events, reaction, expected));
            }
        }
    }

    /** Voters click at the same time. Each one's votes go in their order, to the two instances in turn. */
    private static void click(List<LikeHttp> both, List<Vote> votes) {
        List<List<Vote>> voters =
                List.copyOf(votes.stream().collect(groupingBy(Vote::voter)).values());
        inParallel(voters.size(), 8, i -> {
            int turn = i;
            for (Vote vote : voters.get(i)) {
                var instance = new TextHttp(both.get(turn++ % 2), "clicked");
                eventually(() -> instance.react(vote.comment(), vote.voter(), vote.reaction(), true)
                        .ok());
            }
            return i;
        });
    }

    private static void assertEverywhere(
            TextHttp api, Database database, CountEvents events, String reaction, List<Vote> expected) {
        Map<String, Long> counts = expected.stream().collect(toMap(Vote::comment, vote -> 1L, Long::sum));
        assertThat(countsIn(api.items(api.instance().service(), counts.keySet()), reaction))
                .as("the API")
                .isEqualTo(counts);
        eventually(() -> assertThat(countsIn(events.newest(api.type()), reaction))
                .as("the column")
                .isEqualTo(counts));

        String stored = reaction.equals("up") ? api.type() : api.type() + ":" + reaction;
        Map<Long, String> comments = database.itemNames(api.type());
        Map<Long, String> voters = database.userNames();
        Set<Vote> records = database.records(stored).entrySet().stream()
                .flatMap(item -> item.getValue().stream()
                        .map(user -> new Vote(nameOf(item.getKey(), comments), nameOf(user, voters), reaction)))
                .collect(toSet());
        assertThat(records).as("the records").isEqualTo(Set.copyOf(expected));
        assertThat(database.counts(stored).entrySet().stream()
                        .filter(item -> item.getValue() != 0)
                        .collect(toMap(item -> nameOf(item.getKey(), comments), Map.Entry::getValue)))
                .as("the stored counts")
                .isEqualTo(counts);
    }

    private static Map<String, Long> countsIn(Map<String, JsonNode> items, String reaction) {
        Map<String, Long> counts = new HashMap<>();
        items.forEach(
                (id, item) -> counts.put(id, item.get("counts").get(reaction).longValue()));
        counts.values().removeAll(Set.of(0L));
        return counts;
    }

    private static String nameOf(long id, Map<Long, String> names) {
        return names.getOrDefault(id, Long.toString(id));
    }

    private List<Vote> readVotes() throws IOException {
        assertThat(file)
                .as("Set LIKES_POLIS to the folder with the conversation's votes.csv")
                .isRegularFile();
        List<String> lines = Files.readAllLines(file);
        assertThat(lines).first().isEqualTo("timestamp,datetime,comment-id,voter-id,vote");
        return lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> new Vote(cells[2], cells[3], REACTIONS.get(cells[4])))
                .toList();
    }
}
