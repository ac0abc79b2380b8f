package dev.likes.service.feeds.live;

import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.Audience;
import dev.likes.service.model.Id;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class StuckReaderTest {

    private static final class Reader implements Outlet {
        private final boolean reads;
        private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
        private int events;

        Reader(boolean reads) {
            this.reads = reads;
        }

        @Override
        public void write(byte[] bytes) {
            events++;
        }

        @Override
        public boolean isDrained() {
            return reads;
        }

        @Override
        public CompletableFuture<?> closed() {
            return closed;
        }

        @Override
        public void close() {
            closed.complete(true);
        }
    }

    @Test
    void aReaderThatTakesNothingForHalfAMinuteIsDroppedAndOneThatReadsGetsHeartbeats() {

        var reading = new Reader(true);
        var stuck = new Reader(false);
        List<EventStream> streams = List.of(reading, stuck).stream()
                .map(reader -> new EventStream(
                        reader, List.of(Id.of(1)), Audience.PUBLIC, List.of(new Events.Counts("{}", "{}", false))))
                .toList();

        until("the drop", () -> {
            streams.forEach(EventStream::keepAlive);
            return stuck.closed.isDone();
        });

        assertThat(stuck.events).isOne();
        assertThat(reading.closed).isNotDone();
        assertThat(reading.events).isGreaterThan(1);
    }
}
