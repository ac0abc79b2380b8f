package dev.likes.bench;

import static java.util.stream.Collectors.partitioningBy;

import dev.likes.bench.baselines.Baselines;
import dev.likes.testkit.Application;
import dev.likes.testkit.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code scripts/bench}. */
@Command(
        name = "scripts/bench",
        mixinStandardHelpOptions = true,
        description =
                "Runs like-service beside a design that uses Redis alone, for under 20 minutes. The options name more.")
public final class Bench implements Callable<Integer> {

    /** Just under likes.backlog.soft-limit, so that no early flush comes first. */
    static final int BACKLOG_OF_A_FLUSH = 19_000;

    @Option(names = "--quick", description = "One short round on JVMs that are barely warm, and nothing large.")
    private boolean quick;

    @Option(
            names = "--against",
            paramLabel = "VERSION",
            description = "Puts this release of releases.txt in the same run.")
    private @Nullable String against;

    @Option(
            names = "--workloads",
            split = ",",
            description = "Of ${COMPLETION-CANDIDATES}; by default ${DEFAULT-VALUE}.")
    private Set<Workload> workloads =
            EnumSet.of(Workload.HOT, Workload.ZIPF, Workload.STATUS, Workload.COLD, Workload.VOTES);

    @Option(
            names = "--contenders",
            split = ",",
            description = "Of ${COMPLETION-CANDIDATES}; by default ${DEFAULT-VALUE}.")
    private Set<Contender> contenders =
            EnumSet.of(Contender.SERVICE, Contender.RELEASE, Contender.BASELINE_4, Contender.BASELINE_4_DIRECT);

    @Option(names = "--parts", split = ",", description = "Of ${COMPLETION-CANDIDATES}; by default ${DEFAULT-VALUE}.")
    private Set<Part> parts = EnumSet.of(Part.DESIGNS);

    @Option(names = "--jvm", description = "One more option for the JVMs under test, such as a profiler's.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--out", description = "Where results.md and benchmark.svg go; like-bench/target by default.")
    private Path out = Path.of(System.getProperty("likes.root", "."), "like-bench", "target");

    private final Results results = new Results();

    public static void main(String[] args) {
        if (Boolean.getBoolean(Arena.SERVE_BASELINES)) {
            Baselines.serve(args);
        } else {
            System.exit(new CommandLine(new Bench()).execute(args));
        }
    }

    @Override
    public Integer call() throws IOException {
        Files.createDirectories(out);
        System.out.println("Starting the servers...");
        var arena = new Arena(jvmOptions);
        if (parts.contains(Part.DESIGNS)) {
            compare(arena);
            Files.writeString(out.resolve("benchmark.svg"), Chart.of(results));
        }
        if (parts.contains(Part.VARIANTS)) {
            compareVariants(arena);
        }
        if (parts.contains(Part.SCATTERED) && !quick) {
            compareCopies(arena);
        }
        if (parts.contains(Part.SIZES) && !quick) {
            compareSizes(arena);
        }
        if (parts.contains(Part.ONE_JAR)) {
            note(OneJar.measure(arena, against));
        }
        if (parts.contains(Part.FEEDS)) {
            note(new Feeds(arena, quick).measure());
        }
        if (parts.contains(Part.RULES)) {
            note(new Rules(arena, quick).measure());
        }
        if (parts.contains(Part.STREAMS)) {
            note(new LiveCounts(arena, quick).measure());
        }
        if (parts.contains(Part.TRENDING)) {
            note(new WeekRanking(arena, quick).measure());
        }
        if (parts.contains(Part.CRAWL)) {
            note(new Crawl(arena, quick).measure());
        }
        String report = Report.of(results);
        Files.writeString(out.resolve("results.md"), report);
        System.out.println("\n" + report + "\nWritten to " + out);
        return 0;
    }

    /** Prints them at once too, so that a later part's failure does not lose them. */
    private void note(List<Figure> figures) {
        figures.forEach(figure -> System.out.println(figure.what() + ": " + figure.measured()));
        results.figures().addAll(figures);
    }

    private void compare(Arena arena) {
        var seed = new Seed(quick ? 200_000 : 1_000_000);
        Map<Contender, Arena.Service> services = new EnumMap<>(Contender.class);
        services.put(Contender.SERVICE, arena.service(seed, null));
        if (against != null) {
            services.put(Contender.RELEASE, arena.service(seed, new Release(against)));
        }
        contenders.stream()
                .filter(Contender::isWithoutRedis)
                .forEach(contender -> services.put(
                        contender, arena.withoutRedis(contender.name().toLowerCase(Locale.ROOT))));
        Map<Contender, Design> baselines =
                contenders.stream().anyMatch(Contender::isBaseline) ? arena.baselines() : Map.of();
        Map<String, Trial> all = new LinkedHashMap<>();
        for (Workload workload : EnumSet.copyOf(workloads)) {
            for (Contender contender : EnumSet.copyOf(contenders)) {
                Arena.Service service = services.get(
                        contender == Contender.RELEASE || contender.isWithoutRedis() ? contender : Contender.SERVICE);
                if (contender.runs(workload) && service != null) {
                    Design ours = contender == Contender.WRITE_THROUGH
                            ? service.writeThrough()
                            : workload == Workload.VOTES ? service.votes() : service.writeBehind();
                    var trial = new Trial(baselines.getOrDefault(contender, ours), workload, contender.sender());
                    results.trials()
                            .computeIfAbsent(workload, key -> new EnumMap<>(Contender.class))
                            .put(contender, trial);
                    all.put(workload.title + ": " + contender.title, trial);
                }
            }
        }
        new Rounds(quick).measure(all);
        System.out.println("Latency at half of each top rate...");
        all.values().forEach(trial -> trial.pace(Duration.ofMillis(quick ? 500 : 3000)));
        if (parts.contains(Part.FLUSH)) {
            results.trial(Workload.ZIPF, Contender.SERVICE).ifPresent(trial -> note(List.of(flushUnderLoad(trial))));
        }
        services.forEach((contender, service) -> {
            note(List.of(new Figure(
                    "Most threads: " + contender.title, "≤ 100", Long.toString(Jvm.peakThreadsOf(service.process())))));
            service.process().close();
        });
    }

    private Figure flushUnderLoad(Trial trial) {
        System.out.println("Latency around a flush...");
        List<Trial.AroundFlush> rounds = Stream.generate(
                        () -> trial.flushUnderLoad(quick ? BACKLOG_OF_A_FLUSH / 5 : BACKLOG_OF_A_FLUSH))
                .limit(new Rounds(quick).count())
                .toList();
        ToDoubleFunction<Function<Trial.AroundFlush, Double>> median =
                figure -> Spread.of(rounds.stream().map(figure).toList()).median();
        double between = median.applyAsDouble(Trial.AroundFlush::between);
        double during = median.applyAsDouble(Trial.AroundFlush::during);
        return Figure.of(
                "p99 during a flush, to p99 between flushes",
                "≤ 2",
                "%.2f (%.1f to %.1f ms; the flush took %.1f s)",
                during / between,
                during,
                between,
                median.applyAsDouble(Trial.AroundFlush::seconds));
    }

    /** User ids are of one kind on an instance, so numbers and text ids each get a new one, with an empty store. */
    private void compareVariants(Arena arena) {
        System.out.println("Comparing text ids and reactions with a plain type...");
        Map<Variant, Design> designs = new EnumMap<>(Variant.class);
        List<Application> processes =
                Stream.of(Variant.values()).collect(partitioningBy(Variant::hasTextIds)).values().stream()
                        .map(variants -> arena.serve(variants, designs::put))
                        .toList();
        Map<String, Trial> all = new LinkedHashMap<>();
        for (Workload workload : List.of(Workload.RETURNING, Workload.ZIPF, Workload.STATUS)) {
            designs.forEach((variant, design) -> {
                if (variant.workloads().contains(workload)) {
                    var trial = new Trial(design, workload);
                    results.byVariant()
                            .computeIfAbsent(workload, key -> new EnumMap<>(Variant.class))
                            .put(variant, trial);
                    all.put(workload.title + ": " + variant.title, trial);
                }
            });
        }
        new Rounds(quick).measure(all);
        processes.forEach(Application::close);
    }

    private void compareCopies(Arena arena) {
        System.out.println("Importing 1,000,000 items...");
        Arena.Twins twins = arena.twins();
        var with = new Trial(twins.withCopies(), Workload.SCATTERED);
        var without = new Trial(twins.without(), Workload.SCATTERED);
        new Rounds(quick).measure(Map.of("With local copies", with, "Without", without));
        note(List.of(new Figure(
                Workload.SCATTERED.title + ", to the same with local copies off",
                "≥ 0.9",
                Report.ratio(with, without))));
        twins.processes().forEach(Application::close);
    }

    private void compareSizes(Arena arena) {
        System.out.println("Storing 11,000,000 records...");
        var small = new Trial(arena.service(new Seed(1_000_000), null).writeBehind(), Workload.ZIPF);
        var large = new Trial(arena.service(new Seed(10_000_000), null).writeBehind(), Workload.ZIPF);
        new Rounds(quick).measure(Map.of("1,000,000 stored", small, "10,000,000 stored", large));
        note(List.of(new Figure(
                "Zipf likes with 10,000,000 stored records, to 1,000,000", "≥ 0.8", Report.ratio(large, small))));
    }
}
