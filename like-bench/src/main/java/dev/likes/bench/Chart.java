package dev.likes.bench;

import java.util.Locale;

/** The median rates as an SVG bar chart, on one scale. */
final class Chart {

    private static final int ROW = 20;
    private static final int LABELS = 250;
    private static final int BARS = 420;

    private Chart() {}

    static String of(Results results) {
        double top = results.trials().values().stream()
                .flatMap(trials -> trials.values().stream())
                .mapToDouble(trial -> trial.rates().median())
                .max()
                .orElseThrow();
        var shapes = new StringBuilder();
        int y = 0;
        for (var workload : results.trials().entrySet()) {
            y += 2 * ROW;
            shapes.append("<text x='10' y='%d' font-weight='bold'>%s, per second</text>\n"
                    .formatted(y - 6, workload.getKey().title));
            for (var trial : workload.getValue().entrySet()) {
                shapes.append(bar(trial.getKey(), trial.getValue().rates().median(), top, y));
                y += ROW;
            }
        }
        return """
                <svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>
                <rect width='100%%' height='100%%' fill='white'/>
                %s</svg>
                """.formatted(LABELS + BARS + 70, y + ROW, shapes);
    }

    private static String bar(Contender contender, double rate, double top, int y) {
        long width = Math.max(1, Math.round(BARS * rate / top));
        return String.format(
                Locale.ROOT,
                "<text x='%d' y='%d' text-anchor='end'>%s</text><rect x='%d' y='%d' width='%d' height='14' fill='%s'/><text x='%d' y='%d'>%,.0f</text>\n",
                LABELS - 8,
                y + 13,
                contender.title,
                LABELS,
                y + 2,
                width,
                contender.isBaseline() ? "#9aa3ad" : "#d6336c",
                LABELS + width + 6,
                y + 13,
                rate);
    }
}
