package dev.likes.service.http.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StallsTest {

    private final Stalls stalled = new Stalls(100);
    private final List<String> dropped = new ArrayList<>();

    @Test
    void whoeverHasBeenSilentForLongestMakesRoomInTheHeap() {
        begin("a", 30, false);
        begin("b", 30, false);
        begin("c", 30, true);
        begin("a", 40, false);
        assertThat(dropped).isEmpty();
        begin("d", 50, false);
        assertThat(dropped).containsExactly("b", "c");
    }

    @Test
    void onlyAClientThatHoldsAThreadIsDroppedToFreeOne() {
        begin("a", 1, false);
        begin("b", 1, true);
        IntStream.range(0, Stalls.MOST_THREADS).forEach(i -> begin("later " + i, 1, true));
        assertThat(dropped).containsExactly("b");
    }

    @Test
    void aWaitThatHasEndedTakesNoRoom() {
        for (String client : List.of("a", "b", "c", "d")) {
            begin(client, 60, true);
            stalled.end(client);
        }
        assertThat(dropped).isEmpty();
    }

    @Test
    void aNewBodyPushesOutOnlyThoseWhoHaveStalled() {
        Deadline past = Deadline.in(Duration.ZERO);
        stalled.begin("a", new Stalls.Hold(30, false, () -> dropped.add("a"), past));
        stalled.begin("b", new Stalls.Hold(10, false, () -> dropped.add("b"), Deadline.forOperation()));

        assertThat(stalled.offer("c", new Stalls.Hold(80, false, null, past))).isTrue();
        assertThat(stalled.offer("d", new Stalls.Hold(30, false, null, past))).isFalse();
        assertThat(dropped).containsExactly("a");
    }

    private void begin(String client, long bytes, boolean holdsThread) {
        stalled.begin(
                client, new Stalls.Hold(bytes, holdsThread, () -> dropped.add(client), Deadline.in(Duration.ZERO)));
    }
}
