package dev.likes.bench;

import dev.likes.bench.load.Load;
import dev.likes.testkit.Application;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Redis;
import dev.likes.testkit.Release;
import dev.likes.testkit.Waiting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the jar costs by itself. It reads {@code /proc}, and so needs Linux. */
final class OneJar {

    private static final int LIKES = 100_000;

    private OneJar() {}

    static List<Figure> measure(Arena arena, @Nullable String release) {
        String page = Waiting.unchecked(() -> Files.readString(Checkout.path("docs/one-jar.md")));
        List<String> options = List.of(
                page.replaceFirst("(?s).*\njava (-X[^\n]*) -jar.*", "$1").split(" "));
        List<Figure> figures = new ArrayList<>();
        var deployment = new Deployment(Redis.NONE, "sqlite");
        try (Application jar = deployment.launch(options, Deployment.NO_BROKER, "likes.flush.interval")) {
            double start = cpuSecondsOf(jar);
            figures.add(new Figure(
                    "CPU time of the first start on SQLite, with " + options,
                    "",
                    String.format(Locale.ROOT, "%.1f s", start)));
            Design design = Arena.design(jar, deployment, "article");
            Load.flatOut(jar.port(), new Traffic(design, Workload.ZIPF), () -> design.users() < LIKES);
            design.check();
            String status = Waiting.unchecked(() -> Files.readString(
                    Path.of("/proc/" + jar.handle().orElseThrow().pid() + "/status")));
            figures.add(new Figure(
                    "Resident after 100,000 likes",
                    "≤ 256 MB",
                    Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024 + " MB"));
            if (release != null) {
                try (Application old = arena.deployment("mysql").launch(new Release(release), List.of("-Xmx512m"))) {
                    figures.add(new Figure(
                            "That start, to the release's with the JVM's defaults",
                            "≤ 0.5",
                            String.format(Locale.ROOT, "%.2f", start / cpuSecondsOf(old))));
                }
            }
        }
        return figures;
    }

    private static double cpuSecondsOf(Application application) {
        Waiting.until(
                "readiness",
                () -> application.http().get("/actuator/health/readiness").status() == 200);
        return Cpu.usedSoFar(application).service() / 1e6;
    }
}
