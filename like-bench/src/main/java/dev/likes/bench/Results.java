package dev.likes.bench;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a run has measured. A part that it left out is empty. */
record Results(
        Map<Workload, Map<Contender, Trial>> trials,

        Map<Workload, Map<Variant, Trial>> byVariant,

        List<Figure> figures) {

    Results() {
        this(new EnumMap<>(Workload.class), new EnumMap<>(Workload.class), new ArrayList<>());
    }

    Optional<Trial> trial(Workload workload, Contender contender) {
        return Optional.ofNullable(trials.getOrDefault(workload, Map.of()).get(contender));
    }
}
