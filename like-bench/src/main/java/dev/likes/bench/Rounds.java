package dev.likes.bench;

import java.time.Duration;
import java.util.Map;

/** Measures trials in turns, so that a slow minute of the machine hits all alike. */
record Rounds(Arena arena, boolean quick) {

    void measure(Map<String, Trial> trials, Duration warmUp) {
        System.out.println("Warming up...");
        trials.values().forEach(trial -> trial.warmUp(warmUp));
        for (int round = 1; round <= count(); round++) {
            for (var trial : trials.entrySet()) {
                System.out.printf(
                        "Round %d: %,8.0f/s  %s%n",
                        round, trial.getValue().round(length(), arena::redisSeconds), trial.getKey());
            }
        }
    }

    int count() {
        return quick ? 1 : 5;
    }

    Duration length() {
        return Duration.ofSeconds(quick ? 1 : 4);
    }
}
