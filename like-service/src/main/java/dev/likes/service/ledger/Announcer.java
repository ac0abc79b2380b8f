package dev.likes.service.ledger;

import dev.likes.service.delivery.MessageBodies;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.LikeKey;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Names;
import dev.likes.service.store.Outbox;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Stores counts under their next versions, and puts the messages that announce them in the outbox. */
@Component
public class Announcer {

    private final Audience audience;
    private final Clock clock;

    Announcer(Audience audience, Clock clock) {
        this.audience = audience;
        this.clock = clock;
    }

    /** A change that moved its reaction's count. */
    public record Move(Change change, long countBefore) {}

    /**
     * Announces each item once; or, for a type with per-change events, once for each of its moves.
     *
     * @param changed the new counts by reaction, still with their stored versions
     */
    public void announce(
            Ledger.Transaction transaction,
            BizType type,
            Map<Integer, Collection<ItemCount>> changed,
            List<Move> moves) {
        Instant now = clock.instant();
        var counts = new ItemCounts(transaction.records(), type, changed);
        Set<String> destinations = audience.of(transaction.outbox(), type);
        Names items = Names.ofItems(
                transaction.names(), type, destinations.isEmpty() ? Stream.empty() : counts.items().stream());
        List<Move> told = type.events() == BizType.Events.PER_CHANGE ? moves : List.of();
        Names users = Names.ofUsers(
                transaction.names(),
                told.stream().map(move -> move.change().key().userId()));
        Set<Long> untold = new LinkedHashSet<>(counts.items());
        List<CountEntry> entries = new ArrayList<>();
        Iterator<long[]> after = counts.after(told).iterator();
        for (Move move : told) {
            LikeKey key = move.change().key();
            untold.remove(key.bizId());
            entries.add(CountEntry.of(type, items.of(key.bizId()), after.next(), counts.nextVersion(key.bizId(), now))
                    .causedBy(type, move.change(), users.of(key.userId())));
        }
        untold.forEach(item ->
                entries.add(CountEntry.of(type, items.of(item), counts.of(item), counts.nextVersion(item, now))));
        counts.save();
        if (!destinations.isEmpty()) {
            transaction.outbox().enqueue(messages(type, entries, destinations, now));
        }
    }

    private static List<Outbox.Message> messages(
            BizType type, List<CountEntry> entries, Set<String> destinations, Instant now) {
        return MessageBodies.of(
                        entries.stream()
                                .map(MessageBodies.JSON::writeValueAsString)
                                .toList(),
                        MessageBodies.MOST_BYTES)
                .stream()
                .flatMap(body -> destinations.stream()
                        .map(destination -> new Outbox.Message(
                                destination,
                                UUID.randomUUID().toString(),
                                type.routingKey(),
                                body,
                                now.toEpochMilli())))
                .toList();
    }
}
