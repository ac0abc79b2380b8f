package dev.likes.api;

import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** like-service refused a call or did not answer. The nested classes are the cases that callers tell apart. */
public class LikeServiceException extends RuntimeException {

    private final int status;
    private final String code;

    LikeServiceException(int status, String code, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.status = status;
        this.code = code;
    }

    /** The HTTP status, or 0 if there was no usable reply. */
    public int status() {
        return status;
    }

    /** The reply's stable {@code code}. */
    public String code() {
        return code;
    }

    /** The call itself is wrong, as with an id of 0. */
    public static final class InvalidRequest extends LikeServiceException {
        InvalidRequest(int status, String code, String detail) {
            super(status, code, detail, null);
        }
    }

    /** {@code likes.client.token} is wrong, or lacks the right for this call. */
    public static final class AccessDenied extends LikeServiceException {
        AccessDenied(int status, String code, String detail) {
            super(status, code, detail, null);
        }
    }

    /** The bizType is not declared under the service's {@code likes.types}. */
    public static final class UnknownBizType extends LikeServiceException {
        UnknownBizType(int status, String code, String detail) {
            super(status, code, detail, null);
        }
    }

    /**
     * One of the site's rules is in the way. The {@link #code} says which: {@code own-item}, {@code user-blocked}, {@code item-locked},
     * {@code unknown-item} or {@code already-merged}.
     */
    public static final class RuledOut extends LikeServiceException {
        static final Set<String> CODES =
                Set.of("own-item", "user-blocked", "item-locked", "unknown-item", "already-merged");

        RuledOut(int status, String code, String detail) {
            super(status, code, detail, null);
        }
    }

    /** The user writes too fast. */
    public static final class RateLimited extends LikeServiceException {
        private final Duration retryAfter;

        RateLimited(int status, String code, String detail, Duration retryAfter) {
            super(status, code, detail, null);
            this.retryAfter = retryAfter;
        }

        public Duration retryAfter() {
            return retryAfter;
        }
    }

    /** The service, or something that it needs, is down or slow. A write may or may not have happened: repeat it. */
    public static final class Unavailable extends LikeServiceException {
        Unavailable(int status, String code, String detail, @Nullable Throwable cause) {
            super(status, code, detail, cause);
        }

        static Unavailable noReply(URI url, @Nullable String why, Throwable cause) {
            return new Unavailable(0, "no-reply", "No usable reply from " + url + ": " + why, cause);
        }
    }
}
