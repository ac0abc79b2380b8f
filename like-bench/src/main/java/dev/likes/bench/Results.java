package dev.likes.bench;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a run has measured. A part that it left out is empty. */
record Results(
        Map<Workload, Map<Contender, Trial>> trials,
        Map<Contender, List<Trial.AroundFlush>> flushes,
        Map<Contender, BySize> bySize,
        Map<Workload, Map<Variant, Trial>> byVariant,
        Map<Contender, ByCopies> byCopies,
        List<Figure> figures) {
    record ByCopies(Trial with, Trial without) {}

    record BySize(Trial small, Trial large) {}

    Results() {
        this(
                new EnumMap<>(Workload.class),
                new EnumMap<>(Contender.class),
                new EnumMap<>(Contender.class),
                new EnumMap<>(Workload.class),
                new EnumMap<>(Contender.class),
                new ArrayList<>());
    }

    Optional<Trial> trial(Workload workload, Contender contender) {
        return Optional.ofNullable(trials.getOrDefault(workload, Map.of()).get(contender));
    }
}
