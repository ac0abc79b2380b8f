package dev.likes.service.model.failure;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A request that the service will not or cannot serve. The message is shown to the caller. */
public class Refusal extends RuntimeException {

    private static final int QUOTED_LENGTH = 40;

    private final Reason reason;

    public Refusal(Reason reason, String detail) {
        this(reason, detail, null);
    }

    /** Refusals are expected and come in floods, so they record no stack trace of their own. */
    public Refusal(Reason reason, String detail, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.reason = reason;
    }

    /** Its code is the one for "not now, repeat it" that callers know. */
    public static Refusal stopping(@Nullable Throwable cause) {
        return new Refusal(Reason.RECOVERING, "The service is stopping; repeat the request", cause);
    }

    public static Refusal invalid(String detail) {
        return new Refusal(Reason.INVALID_REQUEST, detail);
    }

    public Reason reason() {
        return reason;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public long retryAfterSeconds() {
        return 1;
    }

    /** A caller's text, cut short and on one line, for use in a detail. */
    public static String quote(String text) {
        String cut = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "…" : text;
        return "'" + cut.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + "'";
    }
}
