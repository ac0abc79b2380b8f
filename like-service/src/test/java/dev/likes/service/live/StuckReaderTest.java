package dev.likes.service.live;

import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.Id;
import dev.likes.service.web.outlets.Outlet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class StuckReaderTest {

    private static final class Reader implements Outlet {
        private final boolean reads;
        private boolean open = true;
        private int events;

        Reader(boolean reads) {
            this.reads = reads;
        }

        @Override
        public void write(byte[] bytes) {
            events++;
        }

        @Override
        public boolean flush() {
            return reads;
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public void close() {
            open = false;
        }
    }

    @Test
    void aReaderThatTakesNothingForHalfAMinuteIsDroppedAndOneThatReadsGetsHeartbeats() {
        var left = new AtomicInteger();
        var reading = new Reader(true);
        var stuck = new Reader(false);
        List<EventStream> streams = List.of(reading, stuck).stream()
                .map(reader -> new EventStream(reader, List.of(Id.of(1)), List.of("{}"), left::incrementAndGet))
                .toList();

        until("the drop", () -> {
            streams.forEach(EventStream::keepAlive);
            return !stuck.isOpen();
        });

        assertThat(stuck.events).isOne();
        assertThat(left).hasValue(1);
        assertThat(reading.isOpen()).isTrue();
        assertThat(reading.events).isGreaterThan(1);
    }
}
