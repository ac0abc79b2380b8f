package dev.likes.testkit;

import java.util.List;
import java.util.stream.Stream;

/**
 * PostgreSQL as a child process. Each of its backends starts a session of its own, so a signal to the process group
 * reaches only the first process, the postmaster.
 */
final class Postmaster implements Runner {

    private final Child child;

    Postmaster(Child child) {
        this.child = child;
    }

    @Override
    public void start() {
        child.start();
    }

    @Override
    public boolean isAlive() {
        return child.isAlive();
    }

    /** SIGTERM alone would wait for every client to leave. */
    @Override
    public void stop() {
        resume();
        signal("INT", child.process().stream().toList());
        child.stop();
    }

    /** A new postmaster refuses to start while a backend of the old one has its shared memory. A zombie has none. */
    @Override
    public void kill() {
        child.pause();
        List<ProcessHandle> backends = backends();
        backends.forEach(ProcessHandle::destroyForcibly);
        child.kill();
        Waiting.until(
                "the end of the backends",
                () -> backends.stream()
                        .allMatch(backend -> backend.info().command().isEmpty()));
    }

    /** The postmaster is first, so that it starts no more backends. */
    @Override
    public void pause() {
        child.pause();
        signal("STOP", backends());
    }

    @Override
    public void resume() {
        signal("CONT", backends());
        child.resume();
    }

    @Override
    public String lastWords() {
        return child.lastWords();
    }

    private List<ProcessHandle> backends() {
        return child.process().stream().flatMap(ProcessHandle::descendants).toList();
    }

    private static void signal(String name, List<ProcessHandle> processes) {
        List<String> command = Stream.concat(
                        Stream.of("bash", "-c", "kill -" + name + " \"$@\"", "kill"),
                        processes.stream().map(process -> Long.toString(process.pid())))
                .toList();
        if (!processes.isEmpty()) {
            Waiting.unchecked(() -> new ProcessBuilder(command).start().waitFor());
        }
    }
}
