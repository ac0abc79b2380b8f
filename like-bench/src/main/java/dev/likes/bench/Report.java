package dev.likes.bench;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The results as Markdown. */
final class Report {

    private static final List<Target> TARGETS = List.of(
            new Target(Workload.HOT, Contender.SERVICE, Contender.BASELINE_4, 1.8),
            new Target(Workload.ZIPF, Contender.SERVICE, Contender.BASELINE_4, 1.3),
            new Target(Workload.STATUS, Contender.SERVICE, Contender.BASELINE_4, 3),
            new Target(Workload.MIX, Contender.SERVICE, Contender.BASELINE_4, 3),
            new Target(Workload.COLD, Contender.SERVICE, Contender.BASELINE_4, 0.6),
            new Target(Workload.HOT, Contender.WRITE_THROUGH, Contender.BASELINE_4, 0.7),
            new Target(Workload.HOT, Contender.JWT, Contender.SERVICE, 0.9),
            new Target(Workload.STATUS, Contender.JWT, Contender.SERVICE, 0.9),
            new Target(Workload.HOT, Contender.SERVICE, Contender.BASELINE_1, 20),
            new Target(Workload.HOT, Contender.WRITE_THROUGH, Contender.BASELINE_1, 5),
            new Target(Workload.HOT, Contender.SQLITE, Contender.BASELINE_1, 5),
            new Target(Workload.HOT, Contender.POSTGRESQL, Contender.BASELINE_1, 5),
            new Target(Workload.STATUS, Contender.SERVICE, Contender.RELEASE, 1),
            new Target(Workload.COLD, Contender.SERVICE, Contender.RELEASE, 1),
            new Target(Workload.VOTES, Contender.SERVICE, Contender.RELEASE, 1),
            new Target(Workload.HOT, Contender.SERVICE, Contender.RELEASE, 1),
            new Target(Workload.ZIPF, Contender.SERVICE, Contender.RELEASE, 1));

    private final Results results;
    private final StringBuilder text = new StringBuilder();

    private record Target(Workload workload, Contender ours, Contender baseline, double ratio) {}

    private Report(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        var report = new Report(results);
        report.line("| Workload | Ratio of | To | Aim | Measured |\n|---|---|---|--:|--:|");
        TARGETS.forEach(report::target);

        report.variants();
        report.figures();
        results.trials().forEach(report::workload);
        return report.text.toString();
    }

    /** It leaves out a target whose contenders have not run. */
    private void target(Target target) {
        results.trial(target.workload(), target.ours())
                .ifPresent(ours -> results.trial(target.workload(), target.baseline())
                        .ifPresent(baseline -> line(
                                "| %s | %s | %s | ≥ %.1f | %s |",
                                target.workload().title,
                                target.ours().title,
                                target.baseline().title,
                                target.ratio(),
                                ratio(ours, baseline))));
    }

    static String ratio(Trial trial, Trial other) {
        double rate = trial.rates().median();
        double otherRate = other.rates().median();
        return String.format(Locale.ROOT, "%.2f (%,.0f to %,.0f a second)", rate / otherRate, rate, otherRate);
    }

    private void variants() {
        line(
                "\n| Variant | Workload | Per second | A plain type | Ratio | Aim | Errors |\n|---|---|--:|--:|--:|--:|--:|");
        results.byVariant().forEach((workload, trials) -> {
            Trial plain = requireNonNull(trials.get(Variant.PLAIN));
            trials.forEach((variant, trial) -> {
                if (variant != Variant.PLAIN) {
                    line(
                            "| %s | %s | %,.0f | %,.0f | %.2f | %s | %d |",
                            variant.title,
                            workload.title,
                            trial.rates().median(),
                            plain.rates().median(),
                            trial.rates().median() / plain.rates().median(),
                            aim(variant, workload),
                            trial.errors() + plain.errors());
                }
            });
        });
    }

    private void figures() {
        line("\n| Other figures | Aim | Measured |\n|---|---|---|");
        results.figures().forEach(figure -> line("| %s | %s | %s |", figure.what(), figure.aim(), figure.measured()));
    }

    private static String aim(Variant variant, Workload workload) {
        return switch (variant) {
            case VOTES, TEXT_IN_BODY -> "≥ 0.8";
            case SIX_REACTIONS -> workload == Workload.STATUS ? "≥ 0.6" : "none";
            default -> workload == Workload.ZIPF ? "none" : "≥ 0.8";
        };
    }

    private void workload(Workload workload, Map<Contender, Trial> trials) {
        line(
                "\n| %s | Per second | Lowest to highest | p50 ms | p99 ms | Service µs | Redis µs | MySQL µs | Clients µs | Errors |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|",
                workload.title);
        trials.forEach((contender, trial) -> line(
                "| %s | %,.0f | %,.0f to %,.0f | %.1f | %.1f | %.0f | %.0f | %.0f | %.0f | %d |",
                contender.title,
                trial.rates().median(),
                trial.rates().lowest(),
                trial.rates().highest(),
                trial.paced().millisAt(0.5),
                trial.paced().millisAt(0.99),
                trial.cpu().service(),
                trial.cpu().redis(),
                trial.cpu().mysql(),
                trial.cpu().clients(),
                trial.errors()));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void line(String format, Object... values) {
        text.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
