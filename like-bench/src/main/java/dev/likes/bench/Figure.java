package dev.likes.bench;

import java.util.Locale;

/** A row of the results that is not a design's rate under a workload. */
record Figure(String what, String aim, String measured) {

    @SuppressWarnings("AnnotateFormatMethod")
    static Figure of(String what, String aim, String format, Object... values) {
        return new Figure(what, aim, String.format(Locale.ROOT, format, values));
    }

    static Figure ratio(String what, String aim, Trial trial, Trial other) {
        return of(what, aim, "%s; %d errors", Report.ratio(trial, other), trial.errors() + other.errors());
    }
}
