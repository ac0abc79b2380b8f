package dev.likes.service.runtime.launch;

import static java.util.stream.Collectors.joining;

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
