package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real server on a loopback port, with its files in one directory. */
public abstract class Server implements AutoCloseable {

    private static final Duration START_PATIENCE = Duration.ofMinutes(2);

    private final Path directory;
    private final int port;
    private final Object launching = new Object();
    private volatile @Nullable Runner runner;
    private volatile boolean serving;

    Server(Path directory, int port) {
        this.directory = Waiting.unchecked(
                () -> Files.createDirectories(directory.toAbsolutePath().normalize()));
        this.port = port;
    }

    /** Prepares the files, and says how to run it. */
    abstract Runner prepare();

    /** Throws unless it serves. */
    abstract void probe() throws Exception;

    public int port() {
        return port;
    }

    public Path directory() {
        return directory;
    }

    /** Starts it unless it runs, and waits until it serves. */
    public void start() {
        Runner started = launch();
        Instant deadline = Instant.now().plus(START_PATIENCE);
        while (true) {
            try {
                probe();
                serving = true;
                return;
            } catch (Exception notYet) {
                if (!started.isAlive() || Instant.now().isAfter(deadline)) {
                    String lastWords = started.lastWords();
                    kill();
                    throw new IllegalStateException(directory.getFileName() + " did not start:\n" + lastWords, notYet);
                }
                Waiting.pause(Duration.ofMillis(100));
            }
        }
    }

    public boolean isAlive() {
        return runner != null && runner.isAlive();
    }

    /** Empty unless it runs as a child process. */
    public Optional<ProcessHandle> handle() {
        return runner instanceof Child child ? child.process() : Optional.empty();
    }

    /** One that is still starting is killed, as it may not yet heed a request to end. */
    public synchronized void stop() {
        if (serving) {
            requireNonNull(runner).stop();
        } else {
            kill();
        }
    }

    public synchronized void kill() {
        if (runner != null) {
            runner.kill();
        }
    }

    public void pause() {
        requireNonNull(runner).pause();
    }

    public void resume() {
        requireNonNull(runner).resume();
    }

    @Override
    public void close() {
        stop();
    }

    /** All that a child process has written. */
    public String output() {
        return new String(Waiting.unchecked(() -> Files.readAllBytes(log())), UTF_8);
    }

    Path log() {
        return directory.resolve("output.log");
    }

    /** Preparing may mean minutes of installing, which must not hold up a {@link #stop}. */
    private Runner launch() {
        synchronized (launching) {
            if (!isAlive()) {
                Runner next = prepare();
                synchronized (this) {
                    serving = false;
                    runner = next;
                    next.start();
                }
            }
            return requireNonNull(runner);
        }
    }

    /** A command from words that hold no spaces, and others that may. */
    static List<String> command(Object program, String words, String... more) {
        return Stream.of(Stream.of(program.toString()), Stream.of(words.split(" ")), Stream.of(more))
                .flatMap(part -> part)
                .toList();
    }
}
