package dev.likes.bench;

import java.util.List;

/** The rounds of one measurement. */
record Spread(double lowest, double median, double highest) {

    static Spread of(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        int size = sorted.size();
        return new Spread(sorted.get(0), (sorted.get((size - 1) / 2) + sorted.get(size / 2)) / 2, sorted.get(size - 1));
    }
}
