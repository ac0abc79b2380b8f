package dev.likes.service.http.server;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.Locale;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.json.JsonMapper;

/** An RFC 9457 error reply. {@code code} is stable; {@code detail} is for people. */
public record Problem(String type, String title, int status, String detail, String code) {

    private static final JsonMapper JSON = new JsonMapper();

    static Problem of(Refusal refusal) {
        return of(refusal.reason().status(), refusal.reason().code(), refusal.detail());
    }

    /** For errors that Spring or Jetty found before any route ran. */
    static Problem of(int status, String detail) {
        String code = switch (status) {
            case 400 -> Reason.INVALID_REQUEST.code();
            case 413 -> Reason.BODY_TOO_LARGE.code();
            default -> titleOf(status).toLowerCase(Locale.ROOT).replace(' ', '-');
        };
        return of(status, code, detail);
    }

    /** For a reply that does not pass Spring MVC. */
    byte[] toJson() {
        return JSON.writeValueAsBytes(this);
    }

    private static Problem of(int status, String code, String detail) {
        return new Problem("about:blank", titleOf(status), status, detail, code);
    }

    private static String titleOf(int status) {
        HttpStatus known = HttpStatus.resolve(status);
        return known == null ? "Error" : known.getReasonPhrase();
    }
}
