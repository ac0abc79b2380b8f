package dev.likes.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Waiting;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands as a person at a terminal would, in one directory. */
public record Shell(Path directory, Map<String, String> environment) {

    record Run(int exitCode, String output, String errors) {}

    /** With {@code scripts/likes} at hand, and set up for this service. */
    static Shell ofOperator(Path directory, Application service) {
        Waiting.unchecked(() -> Files.createSymbolicLink(directory.resolve("scripts"), Checkout.path("scripts")));
        return new Shell(directory, Map.of("LIKES_URL", service.url(), "LIKES_ADMIN_TOKEN", Deployment.ADMIN_TOKEN));
    }

    /** With the checkout's npm packages, and the Node.js of {@code scripts/test}, also when Maven is run by hand. */
    public static Shell withNode(Path directory) {
        Waiting.unchecked(
                () -> Files.createSymbolicLink(directory.resolve("node_modules"), Checkout.path("node_modules")));
        String path = new Shell(
                        directory, Map.of("LIB", Checkout.path("scripts/lib.sh").toString()))
                .succeed("""
                    bash -c 'source "$LIB"; if command -v micromamba >/dev/null; then use_conda nodejs 24; fi; echo "$PWD/node_modules/.bin:$PATH"'
                    """);
        return new Shell(directory, Map.of("PATH", path.strip()));
    }

    /** Puts a program on the PATH that runs this command, with its own arguments after those. */
    Shell withProgram(String name, String command) {
        return Waiting.unchecked(() -> {
            Path bin = Files.createTempDirectory(directory, "bin");
            Path program = Files.writeString(bin.resolve(name), "#!/bin/sh\nexec " + command + " \"$@\"\n");
            Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
            return with("PATH", bin + File.pathSeparator + System.getenv("PATH"));
        });
    }

    /** The output of lines that must succeed. */
    public String succeed(String lines) {
        Run run = run(lines);
        assertThat(run.exitCode()).as("%s gave %s", lines, run).isZero();
        return run.output();
    }

    Shell with(String variable, Object value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value.toString());
        return new Shell(directory, more);
    }

    /** Runs lines with plain {@code sh}, up to the first that fails. */
    Run run(String lines) {
        return Waiting.unchecked(() -> {
            Path errors = Files.createTempFile(directory, "errors", ".txt");
            // In a file, as the encoding of a process's arguments depends on the locale.
            Path script = Files.writeString(Files.createTempFile(directory, "lines", ".sh"), lines);
            Process process = builder(List.of("sh", "-e", script.toString()))
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.waitFor(), output, Files.readString(errors));
        });
    }

    ProcessBuilder builder(List<String> command) {
        var builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().putAll(environment);
        return builder;
    }
}
