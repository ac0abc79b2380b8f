package dev.likes.service.runtime.threads;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.model.failure.Outage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LanesTest {

    private final Semaphore release = new Semaphore(0);
    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();
    private final Lanes<String, Integer, Integer> lanes = new Lanes<>(
            new Pool("test", 2, null, () -> new Outage("late", null)), 10, input -> input, (key, inputs) -> {
                batches.add(inputs);
                release.acquireUninterruptibly();
                return inputs.stream().map(input -> -input).toList();
            });

    @Test
    void whatArrivesDuringABatchFormsTheNextUnlessItsCallerWasRefused() {
        var first = begin();
        var second = lanes.submit("key", 2, Deadline.forOperation());
        assertThatThrownBy(() -> Futures.await(lanes.submit("key", 3, Deadline.in(Duration.ofMillis(300)))))
                .hasMessage("late");
        var fourth = lanes.submit("key", 4, Deadline.forOperation());
        release.release(2);

        assertThat(List.of(first.join(), second.join(), fourth.join())).containsExactly(-1, -2, -4);
        assertThat(batches).containsExactly(List.of(1), List.of(2, 4));
    }

    @Test
    void aBatchIsSizedByItsWorkAndSoIsTheLine() {
        var unused = begin();
        var waiting = Stream.generate(() -> lanes.submit("key", 5, Deadline.forOperation()))
                .limit(400)
                .toList();
        assertThat(lanes.submit("key", 5, Deadline.forOperation())).isCompletedExceptionally();
        release.release(1000);

        assertThat(waiting).allMatch(result -> result.join() == -5);
        assertThat(batches.subList(1, batches.size())).hasSize(200).containsOnly(List.of(5, 5));
    }

    @Test
    void aKeyThatHangsHoldsUpNoOther() {
        var unused = begin();
        lanes.start("other", 2);
        eventually(() -> assertThat(batches).hasSize(2));
        release.release(2);
    }

    private CompletableFuture<Integer> begin() {
        var first = lanes.submit("key", 1, Deadline.forOperation());
        eventually(() -> assertThat(batches).hasSize(1));
        return first;
    }
}
