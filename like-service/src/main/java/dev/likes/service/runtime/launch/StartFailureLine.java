package dev.likes.service.runtime.launch;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.failure.Explanations;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.springframework.core.io.support.SpringFactoriesLoader.ArgumentResolver;

/** Logs a failed start as one line, with the cause and the cure that our analyzers or Spring Boot's find. */
@Order(Ordered.HIGHEST_PRECEDENCE)
class StartFailureLine implements SpringBootExceptionReporter {

    private static final Logger log = LoggerFactory.getLogger(StartFailureLine.class);

    private final ArgumentResolver arguments;

    /** There is no context yet if the settings cannot be read. */
    StartFailureLine(@Nullable ConfigurableApplicationContext context) {
        this.arguments = context == null
                ? ArgumentResolver.from(type -> null)
                : ArgumentResolver.of(BeanFactory.class, context.getBeanFactory())
                        .and(Environment.class, context.getEnvironment());
    }

    @Override
    public boolean reportException(Throwable failure) {
        FailureAnalysis analysis = SpringFactoriesLoader.forDefaultResourceLocation()
                .load(FailureAnalyzer.class, arguments, (type, name, needsAContext) -> {})
                .stream()
                .map(analyzer -> analyze(analyzer, failure))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(() -> new FailureAnalysis(
                        Explanations.withCause(failure),
                        "For the trace, add --logging.level.dev.likes=debug",
                        failure));
        log.debug("The start failed", failure);
        log.error(
                "like-service cannot start: {} {}",
                sentence(analysis.getDescription()),
                sentence(requireNonNullElse(analysis.getAction(), "")));
        return true;
    }

    /** Some of Spring Boot's analyzers throw on a failure that is not theirs. */
    private static @Nullable FailureAnalysis analyze(FailureAnalyzer analyzer, Throwable failure) {
        try {
            return analyzer.analyze(failure);
        } catch (RuntimeException | LinkageError notItsFailure) {
            return null;
        }
    }

    private static String sentence(String text) {
        String line = text.strip().replaceAll("\\s+", " ");
        return line.isEmpty() || line.endsWith(".") ? line : line + ".";
    }
}
