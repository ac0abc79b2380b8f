package dev.likes.service.ledger;

import static java.util.stream.Collectors.toSet;

import dev.likes.service.delivery.MessageBodies;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.Names;
import dev.likes.service.store.Notes;
import dev.likes.service.store.Outbox;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Stores counts under their next versions, and puts the messages that announce them in the outbox. */
@Component
public class Announcer {

    private final Map<String, List<String>> ownDestinations;
    private final Clock clock;

    private final Notes notes;

    Announcer(LikeSettings settings, Notes notes, Clock clock) {
        this.notes = notes;
        this.ownDestinations = settings.destinations();
        this.clock = clock;
    }

    /**
     * Moves the counts by these changes, each of which has added or removed a record. It announces each item once; or, for a type
     * with per-change events, once for each of its changes.
     */
    public void announce(Ledger.Transaction transaction, ItemCounts counts, List<Change> moves) {
        Instant now = clock.instant();
        BizType type = counts.type();
        Set<String> destinations = destinationsOf(type, transaction.destinations());
        Names items = Names.ofItems(
                transaction.names(), type, destinations.isEmpty() ? Stream.empty() : counts.items().stream());
        LongFunction<CountEntry> entryOf =
                item -> CountEntry.of(type, items.of(item), counts.of(item), counts.nextVersion(item, now));
        boolean perChange = type.events() == BizType.Events.PER_CHANGE;
        List<LikeKey> told = perChange ? moves.stream().map(Change::key).toList() : List.of();
        LongFunction<ItemRule> rules = transaction
                .items()
                .rules(type, told.stream().map(LikeKey::bizId).collect(toSet()));
        Names users = Names.ofUsers(
                transaction.names(),
                told.stream()
                        .flatMap(key ->
                                Stream.of(key.userId(), rules.apply(key.bizId()).owner())));

        Set<Long> untold = new LinkedHashSet<>(counts.items());
        List<CountEntry> entries = new ArrayList<>();
        for (List<Change> step : steps(moves)) {
            step.forEach(counts::move);
            for (Change move : perChange ? step : List.<Change>of()) {
                long item = move.key().bizId();
                untold.remove(item);
                entries.add(entryOf.apply(item)
                        .causedBy(type, move, users.of(move.key().userId()), users.ofOwner(rules.apply(item))));
            }
        }
        untold.forEach(item -> entries.add(entryOf.apply(item)));
        counts.save();
        if (!destinations.isEmpty()) {
            messages(type, entries, destinations, now).forEach(transaction.outbox());
        }
    }

    /** Moves and stores the counts alike, and leaves their announcement to {@link LateCounts}. */
    void postpone(Ledger.Transaction transaction, ItemCounts counts, List<Change> moves) {
        Instant now = clock.instant();
        moves.forEach(counts::move);
        counts.items().forEach(item -> counts.nextVersion(item, now));
        counts.save();
        if (!destinationsOf(counts.type(), transaction.destinations()).isEmpty()) {
            notes.note(Notes.Kind.UNANNOUNCED, counts.type(), counts.items(), now.toEpochMilli());
        }
    }

    /** The two halves of a switch are one step, so that no entry shows it by halves. */
    private static List<List<Change>> steps(List<Change> moves) {
        List<List<Change>> steps = new ArrayList<>();
        for (int from = 0, to = 1; from < moves.size(); from = to++) {
            if (moves.get(from).switched()
                    && to < moves.size()
                    && moves.get(to).key().equals(moves.get(from).key())) {
                to++;
            }
            steps.add(moves.subList(from, to));
        }
        return steps;
    }

    /** Those in this instance's settings, and those that others have told the store of. */
    private Set<String> destinationsOf(BizType type, Destinations stored) {
        if (type.events() == BizType.Events.NONE) {
            return Set.of();
        }
        List<String> only = List.of(type.name().toLowerCase(Locale.ROOT));
        return Stream.concat(
                        ownDestinations.entrySet().stream(),
                        stored.destinations().stream().map(each -> Map.entry(each.name(), each.types())))
                .filter(each -> Destinations.covers(each.getValue(), only))
                .map(Map.Entry::getKey)
                .collect(toSet());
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
