package dev.likes.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.testkit.Application;
import dev.likes.testkit.Waiting;
import java.nio.file.Path;

/** The heap of a JVM under test. */
final class Heap {

    static final double MEGABYTE = 1 << 20;

    private Heap() {}

    /** The size of its live objects. It stops the JVM for a full collection. */
    static double megabytesOf(Application application) {
        Path bin = Path.of(System.getProperty("java.home"), "bin");
        long pid = ProcessHandle.current()
                .descendants()
                .filter(process -> process.info()
                        .commandLine()
                        .filter(line -> line.startsWith(bin.resolve("java") + " ")
                                && line.contains("--server.port=" + application.port() + " "))
                        .isPresent())
                .findFirst()
                .orElseThrow()
                .pid();
        String histogram = new String(
                        Waiting.unchecked(() -> new ProcessBuilder(
                                        bin.resolve("jcmd").toString(), Long.toString(pid), "GC.class_histogram")
                                .start()
                                .getInputStream()
                                .readAllBytes()),
                        UTF_8)
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / MEGABYTE;
    }
}
