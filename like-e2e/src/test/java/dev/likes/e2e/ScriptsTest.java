package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Checkout;
import dev.likes.testkit.Servers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts on a machine that lacks something, and when they are interrupted. */
class ScriptsTest {

    private final Path directory;
    private final Shell shell;

    ScriptsTest(@TempDir Path directory) {
        this.directory = directory;
        this.shell = new Shell(directory, Map.of("ROOT", Checkout.path("").toString()));
    }

    /** A run that starts RabbitMQ, and waits to be interrupted. */
    static final class Broker {
        private Broker() {}

        public static void main(String[] arguments) throws InterruptedException {
            Servers.shared().rabbit();
            Thread.currentThread().join();
        }
    }

    /** A first use installs RabbitMQ, which may take longer than a test waits for it to start. */
    @BeforeAll
    static void install() {
        Servers.shared().rabbit();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void aJvmThatEndsWhileRabbitMqStartsLeavesNoServer(String signal) throws IOException {
        interruptWhileRabbitMqStarts("exec " + broker(), signal);
    }

    /** In place of Maven stands a script that, like Maven, runs the JVM as its child. */
    @ParameterizedTest
    @ValueSource(strings = {"TERM", "INT"})
    void anInterruptedTestRunLeavesNoServer(String signal) throws IOException {
        Path maven = Files.writeString(directory.resolve("mvn"), "#!/bin/sh\n" + broker() + "\nexit 1\n");
        assertThat(maven.toFile().setExecutable(true)).isTrue();
        // Perl lets Ctrl-C in again, which a shell cannot if these tests were themselves started in the background.
        interruptWhileRabbitMqStarts(
                "PATH=\"$PWD" + File.pathSeparator
                        + "$PATH\" exec perl -e '$SIG{INT} = q(DEFAULT); exec @ARGV' \"$ROOT/scripts/test\" --long sizes",
                signal);
    }

    /** Stand-ins note the call, and fail it. */
    @ParameterizedTest
    @CsvSource({"0, apt-get update", "1000, playwright@1.64.0 install"})
    void withoutABrowserTheTestsGetOneOrSayThatTheyCannot(int user, String call) {
        Shell.Run run = shell.with("CHROMIUM", "").with("ID", user).run("""
            for program in bash dirname java mvn sed; do ln -s "$(command -v $program)" .; done
            printf '#!/bin/sh\\necho $ID' >id
            printf '#!/bin/sh\\necho "$0 $*" >&2; exit 1' | tee npm npx >apt-get
            chmod +x id npm npx apt-get
            PATH=$PWD "$ROOT/scripts/test"
            """);

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.errors()).contains(call, "give its path in CHROMIUM");
    }

    @Test
    void aCheckoutWithoutTheReleasesHistoryIsToldHowToGetIt() {
        Shell.Run run = shell.with("XDG_CACHE_HOME", directory).run("""
                git init --quiet
                cp -R "$ROOT/scripts" "$ROOT/releases.txt" .
                scripts/release-jars
                """);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.errors()).contains("git fetch --unshallow");
    }

    @ParameterizedTest
    @CsvSource({"movielens, LIKES_MOVIELENS, ratings.csv", "polis, LIKES_POLIS, votes.csv"})
    void withoutItsDataACheckSaysWhereToPutIt(String check, String variable, String file) {
        Shell.Run run = shell.with(variable, directory).run("\"$ROOT/scripts/test\" --long " + check);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.errors()).contains(variable, file).hasLineCount(1);
    }

    @Test
    void aMisspelledChoiceOfServersIsNamed() {
        assertThat(shell.with("LIKES_SERVERS", "dokcer").run(broker()).errors())
                .contains("LIKES_SERVERS is local or containers, not dokcer");
    }

    private void interruptWhileRabbitMqStarts(String command, String signal) throws IOException {
        Process run = shell.with("LIKES_SERVERS", "local")
                .builder(List.of("sh", "-c", command))
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("run.log").toFile())
                .start();
        try {
            until("Erlang to start", () -> run.descendants().anyMatch(process -> runs(process, "beam")));
            List<ProcessHandle> family = run.descendants().toList();
            assertThat(family).anyMatch(process -> runs(process, "epmd"));
            shell.run("kill -" + signal + " " + run.pid());
            assertThat(run.onExit().join().exitValue()).isNotZero();
            // A process that has ended has no command, even while nobody has collected its exit status.
            eventually(() -> assertThat(family.stream().flatMap(process -> process.info().command().stream()))
                    .isEmpty());
        } finally {
            run.destroy();
        }
    }

    private static boolean runs(ProcessHandle process, String program) {
        return process.info().command().orElse("").contains(program);
    }

    private String broker() {
        return "'%s/bin/java' -XX:TieredStopAtLevel=1 -Djava.io.tmpdir='%s' -cp '%s' '%s'"
                .formatted(
                        System.getProperty("java.home"),
                        directory,
                        System.getProperty("java.class.path"),
                        Broker.class.getName());
    }
}
