package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program as a child process, with its output appended to a log. */
final class Child implements Runner {

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(40);

    private final ProcessBuilder builder;
    private final Path log;
    private @Nullable Process process;

    Child(Path log, List<String> command, Map<String, String> environment) {
        this.log = log;
        this.builder = new ProcessBuilder(command)
                .directory(requireNonNull(log.getParent()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().putAll(environment);
    }

    /** Runs a command to its end, and throws if it fails. */
    static void run(Path log, List<String> command) {
        var child = new Child(log, command, Map.of());
        if (Waiting.unchecked(() -> child.builder.start().waitFor()) != 0) {
            throw new IllegalStateException(command + " failed:\n" + child.lastWords());
        }
    }

    static boolean isOnPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(requireNonNullElse(System.getenv("PATH"), ""))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }

    @Override
    public void start() {
        process = Waiting.unchecked(builder::start);
    }

    @Override
    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    @Override
    public void stop() {
        if (process != null && process.isAlive()) {
            Process stopping = process;
            List<ProcessHandle> family = family();
            resume();
            stopping.destroy();
            Waiting.unchecked(() -> stopping.waitFor(STOP_PATIENCE.toSeconds(), TimeUnit.SECONDS));
            end(family);
        }
    }

    @Override
    public void kill() {
        end(family());
    }

    @Override
    public void pause() {
        signal("STOP");
    }

    @Override
    public void resume() {
        signal("CONT");
    }

    @Override
    public String lastWords() {
        List<String> lines = new String(Waiting.unchecked(() -> Files.readAllBytes(log)), UTF_8)
                .lines()
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 25), lines.size()));
    }

    /** RabbitMQ's command is a shell script, whose child does the work. */
    private List<ProcessHandle> family() {
        return process == null || !process.isAlive()
                ? List.of()
                : Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .toList();
    }

    private void end(List<ProcessHandle> family) {
        family.forEach(ProcessHandle::destroyForcibly);
        Waiting.unchecked(() -> process == null ? 0 : process.waitFor());
    }

    private void signal(String name) {
        String ids =
                family().stream().map(member -> Long.toString(member.pid())).collect(joining(" "));
        if (!ids.isEmpty()) {
            Waiting.unchecked(() -> new ProcessBuilder("sh", "-c", "kill -" + name + " " + ids)
                    .start()
                    .waitFor());
        }
    }
}
