package dev.likes.service.runtime.launch;

import static java.util.stream.Collectors.joining;

import dev.likes.service.model.failure.Refusal;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.annotation.Order;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Explains settings that cannot be used, without the values that Spring Boot's own analyzers would print. */
@Order(1)
class SettingFailures implements FailureAnalyzer {

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(SettingFailures::explain)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable FailureAnalysis explain(Throwable failure) {
        if (failure instanceof FailureAnalyzedException explained) {
            return explained.analysis();
        }
        if (failure instanceof Refusal refusal) {
            return new FailureAnalysis(
                    refusal.detail(), "Correct that and start again. docs/settings.md has every setting.", refusal);
        }
        // Jetty and imports need a temporary folder, which a read-only file system lacks.
        String folder = System.getProperty("java.io.tmpdir");
        if (failure instanceof FileSystemException file
                && String.valueOf(file.getFile()).startsWith(Path.of(folder).toString())) {
            return new FailureAnalysis(
                    "The temporary folder " + folder + " is missing, or cannot be written",
                    "Mount a writable folder there, or name another with -Djava.io.tmpdir",
                    failure);
        }
        if (failure instanceof MarkedYAMLException yaml) {
            return new FailureAnalysis(
                    "The YAML file of settings cannot be read at line "
                            + (yaml.getProblemMark().getLine() + 1) + ": " + yaml.getProblem(),
                    "Indent with spaces, and quote values that hold punctuation",
                    failure);
        }
        if (failure instanceof UnboundConfigurationPropertiesException unknown) {
            return new FailureAnalysis(
                    "There is no setting "
                            + unknown.getUnboundProperties().stream()
                                    .map(setting -> setting.getName().toString())
                                    .collect(joining(" or ")),
                    "docs/settings.md has every setting",
                    failure);
        }
        if (failure instanceof BindException) {
            String rule = NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
            if (rule != null && rule.startsWith("likes.")) {
                return new FailureAnalysis(rule, "docs/settings.md has every setting", failure);
            }
        }
        return null;
    }
}
