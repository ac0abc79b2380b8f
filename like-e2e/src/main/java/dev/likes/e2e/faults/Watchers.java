package dev.likes.e2e.faults;

import dev.likes.testkit.LiveStream;
import dev.likes.testkit.Waiting;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Keeps a stream of live counts open for each type on each instance, and opens it again when it ends, as a page would. */
final class Watchers implements AutoCloseable {

    /** From the hottest, whose next change hides a missed one, to items that seldom change. */
    static final List<Long> ITEMS = IntStream.range(0, (int) Math.sqrt(Stage.ITEMS))
            .mapToObj(i -> Stage.item(i * i))
            .toList();

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Stage stage;
    private final Findings findings;
    private final Map<Place, LiveStream> streams = new ConcurrentHashMap<>();
    private volatile boolean closed;

    private record Place(int instance, String type) {}

    Watchers(Stage stage, Findings findings) {
        this.stage = stage;
        this.findings = findings;
        var thread = new Thread(this::watch, "watchers");
        thread.setDaemon(true);
        thread.start();
    }

    /** What the open stream last said of each item. It is empty while there is none. */
    Map<Long, Long> counts(int instance, String type, String reaction) {
        Map<Long, Long> counts = new HashMap<>();
        LiveStream stream = streams.get(new Place(instance, type));
        if (stream != null && !stream.ended()) {
            stream.latest()
                    .forEach((id, item) ->
                            counts.put(Spelling.numberIn(type, id), Reactions.countInStatus(item, reaction)));
        }
        return counts;
    }

    @Override
    public void close() {
        closed = true;
        streams.values().forEach(LiveStream::close);
    }

    private void watch() {
        while (!closed) {
            for (String type : Stage.TYPES) {
                stage.places().forEach(instance -> keepOpen(new Place(instance, type)));
            }
            Waiting.pause(BETWEEN_LOOKS);
        }
    }

    private void keepOpen(Place place) {
        LiveStream old = streams.get(place);
        if (closed || (old != null && !old.ended())) {
            return;
        }
        try {
            LiveStream stream = LiveStream.open(
                    stage.instance(place.instance()).service(),
                    place.type(),
                    ITEMS.stream()
                            .map(item -> Spelling.item(place.type(), item))
                            .toList());
            if (stream.status() == 200) {
                streams.put(place, stream);
                findings.streamsOpened.increment();
            } else if (stream.status() != 503) {
                findings.broke("API: a stream's reply was neither 200 nor 503", place + " " + stream.status());
            }
        } catch (UncheckedIOException instanceIsDown) {
            // The next look tries again.
        }
    }
}
