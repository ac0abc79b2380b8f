package dev.likes.service.feeds.live;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Items;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** This instance's streams: how many may be open, the one thread that feeds them, and their end at shutdown. */
@Component
public class LiveStreams {

    private static final Duration TICK = Duration.ofMillis(100);
    private static final int HEAP_PERCENT = 40;

    private final BizTypes types;
    private final Engine engine;
    private final Items reader;
    private final int mostStreams;
    private final long mostBytes = Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT;
    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final Set<Outlet> outlets = ConcurrentHashMap.newKeySet();
    private final Ticker thread = new Ticker("live");
    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(LiveStreams.class), "Following counts for the streams");
    private int open;
    private long bytes;
    private volatile boolean stopping;

    LiveStreams(BizTypes types, Engine engine, Items reader, LikeSettings settings) {
        this.reader = reader;
        this.types = types;
        this.engine = engine;
        this.mostStreams = settings.live().maxConnections();
    }

    public synchronized int open() {
        return open;
    }

    /** Reads the first event, and only then asks for the outlet, which takes {@code outletBytes} of the heap. */
    public CompletableFuture<?> open(
            BizType type,
            List<Id> items,
            Audience audience,
            long outletBytes,
            Supplier<Outlet> opener,
            Deadline deadline) {
        long size = outletBytes + EventStream.bytesOf(type, items);
        admit(size);
        var opened = TypeChanged.repeating(() -> Events.items(reader, types.named(type.name()), items, deadline))
                .thenApply(first -> feed(type, opener.get(), items, audience, first));
        var unused = opened.thenCompose(Outlet::closed).whenComplete((closed, failure) -> count(-1, -size));
        return opened;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        thread.every(
                TICK,
                () -> watches.forEach((name, watch) -> failures.attempt(name, () -> watch.tick(types.named(name)))));
    }

    /** Before the web server waits for its requests to end. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        thread.close();
        outlets.forEach(Outlet::close);
    }

    private Outlet feed(BizType type, Outlet outlet, List<Id> items, Audience audience, List<Events.Counts> first) {
        outlets.add(outlet);
        watches.computeIfAbsent(type.name(), name -> new Watch(engine, reader, thread, failures))
                .add(new EventStream(outlet, items, audience, first));
        if (stopping) {
            outlet.close();
        }
        var unused = outlet.closed().thenRun(() -> outlets.remove(outlet));
        return outlet;
    }

    private synchronized void admit(long size) {
        if (stopping) {
            throw Refusal.stopping(null);
        }
        if (open >= mostStreams) {
            throw new Refusal(
                    Reason.TOO_MANY_STREAMS,
                    "This instance has its " + mostStreams + " streams; likes.live.max-connections sets that");
        }
        if (bytes + size > mostBytes) {
            throw new Refusal(
                    Reason.TOO_MANY_STREAMS,
                    "This instance's " + open + " streams take " + HEAP_PERCENT
                            + "% of its heap; more need a larger one");
        }
        count(1, size);
    }

    private synchronized void count(int streams, long size) {
        open += streams;
        bytes += size;
    }
}
