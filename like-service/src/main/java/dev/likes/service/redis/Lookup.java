package dev.likes.service.redis;

import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Status;
import java.util.List;

/** What Redis knows about one user and one item, in each of the type's reactions, as they were at one moment. */
public record Lookup(List<Answer> reactions, ItemRule rule) {

    /** The rule comes and goes with the first reaction's count. */
    public boolean hasRule() {
        return reactions.get(0).hasCount();
    }

    public boolean isKnown() {
        return reactions.stream().allMatch(Answer::isKnown);
    }

    /** Only if it is known. */
    public Status status() {
        long[] counts = new long[reactions.size()];
        int held = 0;
        for (int place = 0; place < counts.length; place++) {
            counts[place] = reactions.get(place).count();
            held |= reactions.get(place).kind() == Answer.Kind.YES ? 1 << place : 0;
        }
        return new Status(counts, held, rule);
    }
}
