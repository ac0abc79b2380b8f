package dev.likes.service.runtime.settings;

import dev.likes.service.model.failure.Refusal;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows a refusal at start-up as its message, in place of a stack trace. */
class StartupFailures extends AbstractFailureAnalyzer<Refusal> {

    @Override
    protected FailureAnalysis analyze(Throwable root, Refusal refusal) {
        return new FailureAnalysis(
                refusal.detail(), "Correct that and start again. docs/settings.md has every setting.", refusal);
    }
}
