package dev.likes.e2e.faults;

import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Gives what may lag behind the store its time. */
final class Patience {

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);
    private static final Duration FOR_AN_ANSWER = Duration.ofMinutes(1);

    private Patience() {}

    /** Looks until all is well, or the time is up. It returns what it saw last. */
    static <T> T until(Duration time, Supplier<T> look, Predicate<T> isWell) {
        Instant deadline = Instant.now().plus(time);
        T seen = look.get();
        while (!isWell.test(seen) && Instant.now().isBefore(deadline)) {
            Waiting.pause(BETWEEN_LOOKS);
            seen = look.get();
        }
        return seen;
    }

    /** Repeats a request that is refused, as one may be on cores that the run overloads. */
    static <T> T answerTo(Supplier<T> request) {
        Instant deadline = Instant.now().plus(FOR_AN_ANSWER);
        while (true) {
            try {
                return request.get();
            } catch (AssertionError refused) {
                if (Instant.now().isAfter(deadline)) {
                    throw refused;
                }
                Waiting.pause(BETWEEN_LOOKS);
            }
        }
    }
}
