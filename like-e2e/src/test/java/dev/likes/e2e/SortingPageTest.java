package dev.likes.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Servers;
import dev.likes.testkit.SqlDatabase;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The queries of the page on sorting, as they stand there. */
class SortingPageTest {

    /** Each is an id, a community, an age in hours, and the up and down votes. */
    private static final int[][] POSTS = {
        {1, 1, 240, 600, 400}, {2, 1, 48, 90, 10}, {3, 2, 1, 1, 0}, {4, 2, 2, 20, 0}, {5, 2, 0, 0, 0}, {6, 1, 1, 0, 30}
    };

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "postgresql"})
    void eachQueryGivesTheOrderThatItsWordsPromise(String store) {
        var database = (SqlDatabase) Servers.shared().store(store).database("sorting");
        List<String> blocks = Docs.blocks("sorting.md", "sql");
        database.execute(blocks.get(0));
        for (int[] post : POSTS) {
            database.execute("INSERT INTO post VALUES (%d, %d, CURRENT_TIMESTAMP - INTERVAL '%d' HOUR, %d, %d, %d, 0)"
                    .formatted(post[0], post[1], post[2], 1_800_000_000 - 3600 * post[2], post[3], post[4]));
        }

        assertThat(blocks.stream()
                        .skip(1)
                        .map(query -> database.query(query).stream()
                                .map(row -> row.get(0))
                                .collect(joining(" "))))
                .as("net score, hot, best, the week, and a community")
                .containsExactly("1 2 4 3 5 6", "4 5 3 6 2 1", "4 2 1 3 6 5", "2 4 3 5 6", "4 3 5");
    }
}
