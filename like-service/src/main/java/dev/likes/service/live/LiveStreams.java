package dev.likes.service.live;

import static java.util.Objects.requireNonNull;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Ticker;
import dev.likes.service.cache.Tails;
import dev.likes.service.failure.FailureLog;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.like.Statuses;
import dev.likes.service.model.BizType;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.settings.LikeSettings;
import dev.likes.service.store.BizTypes;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** This instance's streams: how many may be open, the ticks that feed them, and their end at shutdown. */
@Component
public class LiveStreams {

    private static final Duration TICK = Duration.ofMillis(100);
    private static final int HEAP_PERCENT = 40;

    private final BizTypes types;
    private final Supplier<Watch> newWatch;
    private final int mostStreams;
    private final long mostBytes = Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT;
    private final Map<String, Watch> watches = new ConcurrentHashMap<>();

    private final Ticker ticker = new Ticker("live-timer");
    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(LiveStreams.class), "Following counts for the streams");
    private final Batcher<String, Boolean, Boolean> ticks =
            Batcher.running("live", Integer.MAX_VALUE, (name, due) -> tick(name));
    private int open;
    private long bytes;
    private volatile boolean stopping;

    LiveStreams(BizTypes types, Tails tails, Statuses statuses, Recoveries recoveries, LikeSettings settings) {
        this.types = types;
        this.newWatch = () -> new Watch(tails, statuses, recoveries, failures);
        this.mostStreams = settings.live().maxConnections();
    }

    public synchronized int open() {
        return open;
    }

    /** Takes a place for a stream of this size, or refuses. The result gives the place back, once. */
    synchronized Runnable admit(long size) {
        if (stopping) {
            throw new Refusal(Reason.RECOVERING, "The service is stopping; repeat the request");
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
        var left = new AtomicBoolean();
        return () -> {
            if (left.compareAndSet(false, true)) {
                count(-1, -size);
            }
        };
    }

    void add(BizType type, EventStream stream) {
        watches.computeIfAbsent(type.name(), name -> newWatch.get()).add(stream);
        if (stopping) {
            stream.close();
        }
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        ticker.every(
                TICK,
                () -> watches.forEach((name, watch) -> {
                    if (!watch.isIdle()) {
                        ticks.start(name, true);
                    }
                }));
    }

    /** Before the web server waits for its requests to end. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        ticker.close();
        watches.values().forEach(Watch::closeAll);
    }

    private void tick(String name) {
        failures.attempt(name, () -> requireNonNull(watches.get(name)).tick(types.named(name)));
    }

    private synchronized void count(int streams, long size) {
        open += streams;
        bytes += size;
    }
}
