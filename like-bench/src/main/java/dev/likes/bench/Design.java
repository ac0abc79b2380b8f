package dev.likes.bench;

import static java.util.Objects.requireNonNull;

import dev.likes.testkit.Application;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A running design, and the likes that it has acknowledged. */
final class Design {

    private static final int ITEMS_PER_QUERY = 20_000;

    final Application process;
    final String route;
    final Variant variant;

    private final Runnable flush;
    private final @Nullable Function<List<Long>, Map<Long, Long>> stored;
    private final Seed seed;
    private final Map<Long, Expected> expected = new HashMap<>();
    private final Set<Long> unchecked = new HashSet<>();
    private final Map<Integer, Long> returns = new HashMap<>();
    private final Deque<Vote> votes = new ArrayDeque<>();
    private final AtomicLong users;
    private long coldItems;

    /** The reaction is a place in the variant's list. */
    record Vote(long item, long user, int reaction) {

        /** Items' numbers lie far apart, so each reaction can be counted as the item just after the one before. */
        long counter() {
            return item + reaction;
        }
    }

    /** A like that got an error may have been applied or not. */
    private static final class Expected {
        long atLeast;
        long atMost;
    }

    /** {@code stored} reads items' stored counts; it is null for a design that stores none. */
    Design(
            Application process,
            String route,
            Variant variant,
            Runnable flush,
            @Nullable Function<List<Long>, Map<Long, Long>> stored,
            Seed seed) {
        this(process, route, variant, flush, stored, seed, new AtomicLong());
    }

    private Design(
            Application process,
            String route,
            Variant variant,
            Runnable flush,
            @Nullable Function<List<Long>, Map<Long, Long>> stored,
            Seed seed,
            AtomicLong users) {
        this.users = users;
        this.process = process;
        this.route = route;
        this.variant = variant;
        this.flush = flush;
        this.stored = stored;
        this.seed = seed;
    }

    /** The same design, with its data and its users, under another address. */
    Design at(Application otherProcess, String otherRoute) {
        return new Design(otherProcess, otherRoute, variant, flush, stored, seed, users);
    }

    long newUser() {
        return Snowflakes.of(users.getAndIncrement());
    }

    long users() {
        return users.get();
    }

    /** Counts a returning user's like at this rank of popularity, and says how many came before it. */
    long nextReturn(int rank) {
        return returns.merge(rank, 1L, Long::sum) - 1;
    }

    /** An item that it has never been asked about. */
    long newColdItem() {
        long item = Seed.item(coldItems);
        for (long like = seed.likesOf(coldItems++); like > 0; like--) {
            liked(item, true);
        }
        return item;
    }

    void liked(long item, boolean acknowledged) {
        if (stored != null) {
            Expected count = expected.computeIfAbsent(item, unseen -> new Expected());
            count.atLeast += acknowledged ? 1 : 0;
            count.atMost++;
            unchecked.add(item);
        }
    }

    void voted(Vote vote, boolean acknowledged) {
        liked(vote.counter(), acknowledged);
        if (acknowledged) {
            votes.add(vote);
        }
    }

    /** The oldest acknowledged vote that has not been handed out yet. */
    @Nullable
    Vote voteToSwitch() {
        return votes.poll();
    }

    void withdrew(Vote vote, boolean acknowledged) {
        Expected count = requireNonNull(expected.get(vote.counter()));
        count.atLeast--;
        count.atMost -= acknowledged ? 1 : 0;
        unchecked.add(vote.counter());
    }

    void flush() {
        flush.run();
    }

    /** Throws unless each item that was liked since the last check has the stored count that it should. */
    void check() {
        List<Long> items = List.copyOf(unchecked);
        unchecked.clear();
        for (int from = 0; from < items.size(); from += ITEMS_PER_QUERY) {
            List<Long> some = items.subList(from, Math.min(items.size(), from + ITEMS_PER_QUERY));
            Map<Long, Long> counts = requireNonNull(stored).apply(some);
            for (long item : some) {
                Expected count = requireNonNull(expected.get(item));
                long found = counts.getOrDefault(item, 0L);
                if (found < count.atLeast || found > count.atMost) {
                    throw new IllegalStateException("%s stored %d likes of item %d, but acknowledged %d"
                            .formatted(route, found, item, count.atLeast));
                }
            }
        }
    }
}
