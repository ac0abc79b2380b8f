package dev.likes.service.cache;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A second call for the part of a batch that the first did not finish. */
final class Retries {

    private Retries() {}

    /** Replaces the unfinished results with those of one more attempt at their inputs. */
    static <I, R> List<R> redo(
            List<R> results, Predicate<R> unfinished, List<I> inputs, Function<List<I>, List<R>> attempt) {
        List<I> again = new ArrayList<>();
        for (int i = 0; i < results.size(); i++) {
            if (unfinished.test(results.get(i))) {
                again.add(inputs.get(i));
            }
        }
        if (again.isEmpty()) {
            return results;
        }
        Iterator<R> redone = attempt.apply(again).iterator();
        return results.stream()
                .map(result -> unfinished.test(result) ? redone.next() : result)
                .toList();
    }
}
