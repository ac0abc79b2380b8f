package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/**
 * A program as a child process, with its output appended to a log. It runs under {@code tether.bash}, in a process
 * group that also holds whatever it starts: RabbitMQ's command is a shell script, whose child does the work.
 */
final class Child implements Runner {

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(40);
    private static final String TETHER =
            Waiting.unchecked(() -> new ClassPathResource("tether.bash", Child.class).getContentAsString(UTF_8));

    private final ProcessBuilder builder;
    private final Path log;
    private volatile @Nullable Started started;

    /** The group's id is also the program's. */
    private record Started(Process tether, long group) {}

    Child(Path log, List<String> command, Map<String, String> environment) {
        this.log = log;
        this.builder = new ProcessBuilder(Stream.concat(Stream.of("bash", "-c", TETHER, "tether"), command.stream())
                        .toList())
                .directory(requireNonNull(log.getParent()).toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        // The variables that pick the tests' servers are no settings, so like-service would refuse them.
        builder.environment().keySet().removeIf(name -> name.startsWith("LIKES_"));
        builder.environment().putAll(environment);
    }

    /** Runs a command to its end, and throws if it fails. */
    static void run(Path log, List<String> command) {
        var child = new Child(log, command, Map.of());
        child.start();
        if (child.awaitEnd() != 0) {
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
        started = Waiting.unchecked(() -> {
            Process tether = builder.start();
            return new Started(tether, Long.parseLong(tether.inputReader(UTF_8).readLine()));
        });
    }

    @Override
    public boolean isAlive() {
        Started now = started;
        return now != null && now.tether().isAlive();
    }

    @Override
    public void stop() {
        if (isAlive()) {
            Started now = requireNonNull(started);
            resume();
            ProcessHandle.of(now.group()).ifPresent(ProcessHandle::destroy);
            Waiting.unchecked(() -> now.tether().waitFor(STOP_PATIENCE.toSeconds(), TimeUnit.SECONDS));
            kill();
        }
    }

    @Override
    public void kill() {
        if (isAlive()) {
            signalGroup("KILL");
            awaitEnd();
        }
    }

    @Override
    public void pause() {
        signalGroup("STOP");
    }

    @Override
    public void resume() {
        signalGroup("CONT");
    }

    @Override
    public String lastWords() {
        List<String> lines = new String(Waiting.unchecked(() -> Files.readAllBytes(log)), UTF_8)
                .lines()
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 25), lines.size()));
    }

    /** The program's own process, while it runs. */
    Optional<ProcessHandle> process() {
        return isAlive() ? ProcessHandle.of(requireNonNull(started).group()) : Optional.empty();
    }

    private int awaitEnd() {
        return Waiting.unchecked(requireNonNull(started).tether()::waitFor);
    }

    private void signalGroup(String name) {
        if (isAlive()) {
            String command = "kill -" + name + " -- -" + requireNonNull(started).group();
            Waiting.unchecked(
                    () -> new ProcessBuilder("bash", "-c", command).start().waitFor());
        }
    }
}
