package dev.likes.service.waiting;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.model.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class BatcherTest {

    @Test
    void whatArrivesDuringABatchFormsTheNextUnlessItsCallerGaveUp() {
        var release = new Semaphore(0);
        List<List<Integer>> batches = new CopyOnWriteArrayList<>();
        var batcher = new Batcher<String, Integer, Integer>("test", 10, (key, inputs) -> {
            batches.add(inputs);
            release.acquireUninterruptibly();
            return inputs.stream().map(input -> -input).toList();
        });
        var first = batcher.submit("key", 1);
        eventually(() -> assertThat(batches).hasSize(1));
        var second = batcher.submit("key", 2);
        assertThatThrownBy(() -> Deadline.in(Duration.ZERO).awaitRedis(batcher.submit("key", 3)))
                .isInstanceOf(Refusal.class);
        var fourth = batcher.submit("key", 4);

        release.release(2);
        assertThat(List.of(first.join(), second.join(), fourth.join())).containsExactly(-1, -2, -4);
        assertThat(batches).containsExactly(List.of(1), List.of(2, 4));
    }
}
