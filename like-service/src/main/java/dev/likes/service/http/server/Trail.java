package dev.likes.service.http.server;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.Route;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the metrics and the audit log will say of a request, as it becomes known. */
public final class Trail {

    final String method;
    final long beganAt;
    volatile @Nullable String template;
    volatile @Nullable Asked asked;
    /** The code of its error reply. */
    volatile @Nullable String failure;

    volatile boolean ended;

    record Asked(Route route, Caller caller, @Nullable String type, Map<String, String> named) {}

    Trail(String method, long beganAt) {
        this.method = method;
        this.beganAt = beganAt;
    }

    public void goesTo(String route) {
        template = route;
    }

    void asks(Asked what) {
        asked = what;
    }

    void failWith(String code) {
        failure = requireNonNullElse(failure, code);
    }
}
