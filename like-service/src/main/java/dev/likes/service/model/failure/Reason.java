package dev.likes.service.model.failure;

import java.util.Locale;

/** Why a request was refused. The name, in lower case with hyphens, is the stable {@code code} of the reply. */
public enum Reason {
    INVALID_REQUEST(400),
    INVALID_ID(400),
    TOO_MANY_IDS(400),
    INVALID_CURSOR(400),
    INVALID_FILE(400),
    UNKNOWN_REACTION(400),
    RETIRED_REACTION(400),
    EVENTS_OFF(400),
    UNAUTHENTICATED(401),
    BAD_CREDENTIALS(401),
    FORBIDDEN(403),
    OWN_ITEM(403),
    USER_BLOCKED(403),
    NOT_FOUND(404),
    UNKNOWN_ITEM(404),
    UNKNOWN_BIZ_TYPE(404),
    UNKNOWN_DESTINATION(404),
    METHOD_NOT_ALLOWED(405),
    REQUEST_TIMEOUT(408),
    ITEM_LOCKED(409),
    ALREADY_MERGED(409),
    BODY_TOO_LARGE(413),
    UNSUPPORTED_MEDIA_TYPE(415),
    RATE_LIMITED(429),
    REDIS_UNAVAILABLE(503),
    REDIS_FULL(503),
    REDIS_READ_ONLY(503),
    REDIS_MISCONFIGURED(503),
    BACKLOG_FULL(503),
    TOO_MANY_STREAMS(503),
    RECOVERING(503),
    PARTITIONS_DIFFER(503),
    SETTINGS_CONFLICT(503),
    STORE_UNAVAILABLE(503),
    DISK_UNAVAILABLE(503),
    KEY_SET_UNAVAILABLE(503);

    private final int status;

    Reason(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
