package dev.likes.e2e;

import static java.util.Objects.requireNonNullElse;

import dev.likes.e2e.faults.Faults;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;

/** The entry point of {@code like-e2e.jar}. */
@CommandLine.Command(
        name = "scripts",
        subcommands = {Demo.class, Faults.class},
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class Commands {

    private Commands() {}

    public static void main(String[] args) {
        System.exit(run(args));
    }

    static int run(String... args) {
        return new CommandLine(new Commands())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    Throwable cause = failure instanceof CompletionException
                            ? requireNonNullElse(failure.getCause(), failure)
                            : failure;
                    command.getErr()
                            .println(
                                    cause instanceof IllegalStateException || cause instanceof IllegalArgumentException
                                            ? cause.getMessage()
                                            : cause.toString());
                    return 2;
                })
                .execute(args);
    }
}
