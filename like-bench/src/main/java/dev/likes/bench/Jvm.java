package dev.likes.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.testkit.Application;
import dev.likes.testkit.Waiting;
import java.nio.file.Path;

/** What a JVM under test says of itself. */
final class Jvm {

    static final double MEGABYTE = 1 << 20;

    private Jvm() {}

    /** The size of its live objects. It stops the JVM for a full collection. */
    static double liveMegabytesOf(Application application) {
        String histogram = ask(application, "GC.class_histogram").strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / MEGABYTE;
    }

    /** All the time that its JIT compilers have taken so far. */
    static double compilerSecondsOf(Application application) {
        String counters = ask(application, "PerfCounter.print");
        return (double) counter(counters, "java.ci.totalTime") / (double) counter(counters, "sun.os.hrt.frequency");
    }

    /** The most threads that it has had at once, without those of the JVM itself. */
    static long peakThreadsOf(Application application) {
        return counter(ask(application, "PerfCounter.print"), "java.threads.livePeak");
    }

    private static long counter(String counters, String name) {
        return Long.parseLong(counters.replaceFirst("(?s).*\\n" + name + "=(\\d+).*", "$1"));
    }

    private static String ask(Application application, String command) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String pid = Long.toString(application.handle().orElseThrow().pid());
        return new String(
                Waiting.unchecked(() -> new ProcessBuilder(jcmd, pid, command)
                        .start()
                        .getInputStream()
                        .readAllBytes()),
                UTF_8);
    }
}
