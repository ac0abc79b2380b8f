package dev.likes.bench;

import java.time.Duration;
import java.util.Map;

/** Measures trials in turns, so that a slow minute of the machine hits all alike. */
record Rounds(boolean quick) {

    void measure(Map<String, Trial> trials) {
        trials.forEach((name, trial) -> System.out.printf(
                "Warm after %2d s: %s%n",
                trial.warmUp(Duration.ofSeconds(quick ? 0 : 45)).toSeconds(), name));
        for (int round = 1; round <= count(); round++) {
            for (var trial : trials.entrySet()) {
                System.out.printf(
                        "Round %d: %,8.0f/s %s%n", round, trial.getValue().round(length()), trial.getKey());
            }
        }
    }

    int count() {
        return quick ? 1 : 5;
    }

    Duration length() {
        return Duration.ofSeconds(quick ? 1 : 3);
    }
}
