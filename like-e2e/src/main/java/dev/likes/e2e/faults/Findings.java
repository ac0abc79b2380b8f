package dev.likes.e2e.faults;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** What a run has seen so far. */
final class Findings {

    private static final int EXAMPLES = 3;

    final Map<String, LongAdder> acknowledged =
            Stage.TYPES.stream().collect(toMap(type -> type, type -> new LongAdder()));
    final LongAdder refused = new LongAdder();
    final LongAccumulator slowestRefusalMillis = new LongAccumulator(Math::max, 0);
    final LongAdder lost = new LongAdder();
    final LongAdder listsChecked = new LongAdder();
    final LongAdder streamsOpened = new LongAdder();
    final LongAdder moderated = new LongAdder();
    final LongAdder rulesChecked = new LongAdder();

    /** Ids that the instances answered from their local copies, up to when each was last killed or the clients stopped. */
    final LongAdder answersFromCopies = new LongAdder();

    private final Map<String, List<String>> broken = new TreeMap<>();
    private final List<Loss> losses = new CopyOnWriteArrayList<>();

    /** From a type's oldest change that was unflushed when Redis lost state, to the end of that fault. */
    static final class Loss {
        private final String type;
        private final long from;
        private volatile long until = Long.MAX_VALUE;

        private Loss(String type, long from) {
            this.type = type;
            this.from = from;
        }

        void end() {
            until = System.currentTimeMillis();
        }
    }

    Loss beginLoss(String type, long oldestUnflushedAt) {
        var loss = new Loss(type, oldestUnflushedAt);
        losses.add(loss);
        return loss;
    }

    /** Only a write-behind change may be lost, and only if it can have been unflushed when Redis lost state. */
    boolean excuses(String type, long sentAt, long acknowledgedAt) {
        return losses.stream()
                .anyMatch(loss -> loss.type.equals(type) && acknowledgedAt >= loss.from && sentAt <= loss.until);
    }

    /** The one reaction that a user holds, or {@link Reactions#NONE}. */
    String onlyOne(Client.Key key, List<String> held) {
        if (held.size() > 1) {
            broke("P9: a user held two reactions of an exclusive type", key + " " + held);
        }
        return held.isEmpty() ? Reactions.NONE : held.get(0);
    }

    long acknowledged(String type) {
        return requireNonNull(acknowledged.get(type)).sum();
    }

    long acknowledgedInAll() {
        return Stage.TYPES.stream().mapToLong(this::acknowledged).sum();
    }

    /** The first example is printed at once, so that nobody has to wait for the end of a run that has failed. */
    synchronized void broke(String promise, String example) {
        if (!broken.containsKey(promise)) {
            System.out.println("BROKEN " + promise + ": " + example);
        }
        broken.computeIfAbsent(promise, key -> new ArrayList<>()).add(example);
    }

    synchronized boolean passed() {
        return broken.isEmpty();
    }

    synchronized void printBroken() {
        broken.forEach((promise, examples) -> {
            System.out.printf("BROKEN %s: %,d times, such as%n", promise, examples.size());
            examples.stream().limit(EXAMPLES).forEach(example -> System.out.println("    " + example));
        });
    }
}
