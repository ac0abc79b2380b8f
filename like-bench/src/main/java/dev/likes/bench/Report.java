package dev.likes.bench;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The results as Markdown. */
final class Report {

    private static final List<Target> TARGETS = List.of(
            new Target(Workload.HOT, Contender.SERVICE, Contender.BASELINE_4, 1.3),
            new Target(Workload.ZIPF, Contender.SERVICE, Contender.BASELINE_4, 1.2),
            new Target(Workload.HOT, Contender.SERVICE, Contender.BASELINE_1, 20),
            new Target(Workload.STATUS, Contender.SERVICE, Contender.BASELINE_4, 2),
            new Target(Workload.MIX, Contender.SERVICE, Contender.BASELINE_4, 2),
            new Target(Workload.COLD, Contender.SERVICE, Contender.BASELINE_4, 0.7),
            new Target(Workload.HOT, Contender.WRITE_THROUGH, Contender.BASELINE_1, 5),
            new Target(Workload.HOT, Contender.SQLITE, Contender.BASELINE_1, 5),
            new Target(Workload.HOT, Contender.POSTGRESQL, Contender.BASELINE_1, 5),
            new Target(Workload.STATUS, Contender.SERVICE, Contender.RELEASE, 1.5),
            new Target(Workload.COLD, Contender.SERVICE, Contender.RELEASE, 1.25),
            new Target(Workload.VOTES, Contender.SERVICE, Contender.RELEASE, 1.25),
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
        report.line("| Ratio | Aim | Service token | Users' JWTs |\n|---|--:|--:|--:|");
        TARGETS.forEach(report::target);
        report.flushes();
        report.sizes();
        report.copies();
        report.variants();
        report.figures();
        results.trials().forEach(report::workload);
        return report.text.toString();
    }

    private void target(Target target) {
        line(
                "| %s%s, to %s | ≥ %.2f | %s | %s |",
                target.workload().title,
                target.ours().title.substring("like-service".length()),
                target.baseline().isBaseline()
                        ? "baseline " + target.baseline().title.charAt(0)
                        : "the release",
                target.ratio(),
                ratio(target, target.ours()),
                target.ours().isWithoutRedis()
                        ? "not run"
                        : ratio(target, target.ours().withJwts()));
    }

    private String ratio(Target target, Contender ours) {
        return results.trial(target.workload(), ours)
                .flatMap(trial -> results.trial(target.workload(), target.baseline())
                        .map(baseline ->
                                trial.rates().median() / baseline.rates().median()))
                .map(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
                .orElse("not run");
    }

    private void flushes() {
        line(
                "| p99 during a flush, to p99 between flushes | ≤ 2.0 | %s | %s |",
                flushRatio(Contender.SERVICE), flushRatio(Contender.JWT));
    }

    private String flushRatio(Contender contender) {
        List<Trial.AroundFlush> rounds = results.flushes().get(contender);
        if (rounds == null) {
            return "not run";
        }
        double between = median(rounds, Trial.AroundFlush::between);
        double during = median(rounds, Trial.AroundFlush::during);
        return String.format(
                Locale.ROOT,
                "%.2f (%.1f to %.1f ms; the flush took %.1f s)",
                during / between,
                during,
                between,
                median(rounds, Trial.AroundFlush::seconds));
    }

    private static double median(List<Trial.AroundFlush> rounds, Function<Trial.AroundFlush, Double> figure) {
        return Spread.of(rounds.stream().map(figure).toList()).median();
    }

    private void sizes() {
        line(
                "| Zipf likes with 10,000,000 stored records, to 1,000,000 | ≥ 0.8 | %s | %s |",
                sizeRatio(Contender.SERVICE), sizeRatio(Contender.JWT));
    }

    private String sizeRatio(Contender contender) {
        Results.BySize trials = results.bySize().get(contender);
        return trials == null ? "not run" : ratio(trials.large(), trials.small());
    }

    private void copies() {
        Results.ByCopies trials = results.byCopies().get(Contender.SERVICE);
        line(
                "| %s, to the same with local copies off | ≥ 0.9 | %s | not run |",
                Workload.SCATTERED.title, trials == null ? "not run" : ratio(trials.with(), trials.without()));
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
            case VOTES -> "≥ 0.7";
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
