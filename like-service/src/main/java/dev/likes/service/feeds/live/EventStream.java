package dev.likes.service.feeds.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One reader's stream. It remembers what it last sent of each item, and sends whatever differs from that now. So a slow
 * reader gets the latest counts, and nothing is queued for it. Only its {@link Watch} calls it, except to close it.
 */
final class EventStream {

    private static final Duration APART = Duration.ofMillis(500);
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);
    private static final Duration STUCK = Duration.ofSeconds(30);

    private final Outlet outlet;

    private final List<Id> items;
    private final Audience audience;
    private final String[] sent;
    private Deadline quietUntil = Deadline.in(APART);
    private Deadline heartbeatDue = Deadline.in(HEARTBEAT);
    private Deadline stuck = Deadline.in(STUCK);

    /** Sends the first event. */
    EventStream(Outlet outlet, List<Id> items, Audience audience, List<Events.Counts> counts) {
        List<String> first = counts.stream().map(item -> item.json(audience)).toList();
        this.audience = audience;
        this.outlet = outlet;

        this.items = items;
        this.sent = first.toArray(String[]::new);
        outlet.write(Events.counts(first).getBytes(UTF_8));
    }

    /** About what a stream of these items takes of the heap, if it shares none and its reader has stopped reading. */
    static long bytesOf(BizType type, List<Id> items) {
        return items.stream()
                .mapToLong(item -> 300
                        + 3L * Id.bytesOf(item.name())
                        + 3L
                                * type.reactions().names().stream()
                                        .mapToInt(name -> name.length() + 10)
                                        .sum())
                .sum();
    }

    List<Id> items() {
        return items;
    }

    boolean isOpen() {
        return !outlet.closed().isDone();
    }

    /**
     * Sends the items that have changed, if it is time and the reader has taken the last event.
     *
     * @param latest the counts of the item at a place in {@link #items}, or null while they are older than the first event
     * @return whether nothing is left to send
     */
    boolean update(IntFunction<Events.@Nullable Counts> latest) {
        if (!quietUntil.passed() || !isDrained()) {
            return false;
        }
        List<String> changed = new ArrayList<>();
        for (int i = 0; i < sent.length; i++) {
            Events.Counts counts = latest.apply(i);
            if (counts != null) {
                String now = counts.json(audience);
                if (!now.equals(sent[i])) {
                    changed.add(now);
                }
                sent[i] = now;
            }
        }
        if (!changed.isEmpty()) {
            write(Events.counts(changed));
            quietUntil = Deadline.in(APART);
        }
        return isDrained();
    }

    void keepAlive() {
        if (heartbeatDue.passed() && isDrained()) {
            write(Events.HEARTBEAT);
        }
    }

    void close() {
        outlet.close();
    }

    private void write(String text) {
        outlet.write(text.getBytes(UTF_8));
        heartbeatDue = Deadline.in(HEARTBEAT);
        stuck = Deadline.in(STUCK);
    }

    /** It drops a reader that has not taken an event for half a minute. */
    private boolean isDrained() {
        boolean drained = outlet.isDrained();
        if (!drained && stuck.passed()) {
            close();
        }
        return drained;
    }
}
