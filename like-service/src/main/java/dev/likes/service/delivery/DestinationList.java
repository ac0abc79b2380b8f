package dev.likes.service.delivery;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Keeps the store's list of destinations. A webhook stays on it until the operator drops it, as an instance that lacks
 * it may only have older settings. The broker leaves by itself, once every instance has had it switched off for a minute.
 */
@Component
public class DestinationList {

    private static final Duration RENEW_AFTER = Duration.ofSeconds(10);
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(1);
    private static final int MESSAGES_PER_STEP = 200;

    private final Map<String, List<String>> own;
    private final Destinations stored;
    private final Outbox outbox;
    private final Catalog catalog;

    DestinationList(LikeSettings settings, Destinations stored, Outbox outbox, Catalog catalog) {
        this.own = settings.destinations();
        this.stored = stored;
        this.outbox = outbox;
        this.catalog = catalog;
    }

    /** What waits for a destination, and why, as far as any instance has noted that. */
    public record Pending(Outbox.Depth depth, @Nullable String lastError) {}

    /** Tells the store of this instance's destinations. It has to be called every few seconds. */
    public void renew() {
        long now = catalog.now();
        Map<String, List<String>> due = new HashMap<>(own);
        for (Destinations.Entry entry : stored.destinations()) {
            long age = Math.abs(now - entry.wantedAt());
            List<String> types = own.get(entry.name());
            if (age > ABANDONED_AFTER.toMillis()) {
                if (types == null && entry.name().equals(Outbox.BROKER)) {
                    stored.forget(entry.name());
                }
            } else if (types != null && !Destinations.covers(entry.types(), types)) {
                due.put(
                        entry.name(),
                        types.isEmpty()
                                ? types
                                : Stream.concat(entry.types().stream(), types.stream())
                                        .distinct()
                                        .toList());
            } else if (age < RENEW_AFTER.toMillis() || (types != null && !Destinations.covers(types, entry.types()))) {
                // A longer list of types stands until no instance has renewed it for a minute.
                due.remove(entry.name());
            }
        }
        due.forEach((name, types) -> stored.want(name, types, now));
    }

    /** By name: every destination that is in use, or still has messages. */
    public Map<String, Pending> pending() {
        long now = catalog.now();
        Map<String, Pending> all = new TreeMap<>();
        for (Destinations.Entry entry : stored.destinations()) {
            boolean abandoned = !own.containsKey(entry.name()) && now - entry.wantedAt() > ABANDONED_AFTER.toMillis();
            all.put(entry.name(), pendingFor(entry.name(), abandoned ? abandonment(entry.name()) : entry.lastError()));
        }
        own.keySet().forEach(name -> all.computeIfAbsent(name, unlisted -> pendingFor(name, null)));
        if (!all.containsKey(Outbox.BROKER) && !outbox.oldest(Outbox.BROKER, 1).isEmpty()) {
            all.put(Outbox.BROKER, pendingFor(Outbox.BROKER, abandonment(Outbox.BROKER)));
        }
        return all;
    }

    /**
     * Drops what waits for a destination now, and returns how many messages that was. One that this instance lacks also
     * leaves the list; an instance that has it puts it back.
     */
    public long drop(String destination) {
        String name = known(destination);
        if (!own.containsKey(name)) {
            stored.forget(name);
        }
        long dropped = 0;
        for (long waiting = outbox.depth(name).messages(); dropped < waiting; ) {
            List<Outbox.Waiting> some = outbox.oldest(name, (int) Math.min(MESSAGES_PER_STEP, waiting - dropped));
            if (some.isEmpty()) {
                break;
            }
            outbox.remove(some);
            dropped += some.size();
        }
        stored.noteError(name, null);
        return dropped;
    }

    /** Drops only the message that holds the others up, if there is one. */
    public long dropFirst(String destination) {
        List<Outbox.Waiting> first = outbox.oldest(known(destination), 1);
        if (!first.isEmpty()) {
            outbox.remove(first);
        }
        return first.size();
    }

    private String known(String destination) {
        String name = destination.toLowerCase(Locale.ROOT);
        boolean listed = name.equals(Outbox.BROKER)
                || own.containsKey(name)
                || stored.destinations().stream().anyMatch(entry -> entry.name().equals(name));
        // A flush that was under way when its destination left the list may have added messages.
        if (!listed && (!name.matches("[\\w-]+") || outbox.oldest(name, 1).isEmpty())) {
            throw new Refusal(
                    Reason.UNKNOWN_DESTINATION,
                    "There is no destination " + Refusal.quote(destination) + "; the status lists them");
        }
        return name;
    }

    private Pending pendingFor(String name, @Nullable String error) {
        Outbox.Depth depth = outbox.depth(name);
        return new Pending(depth, depth.messages() == 0 ? null : error);
    }

    private static String abandonment(String name) {
        return "No running instance has the destination " + name
                + "; give it to one, or drop it with DELETE /admin/v1/outbox/" + name;
    }
}
