package dev.likes.service.model;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/**
 * What the service has been told of a user.
 *
 * @param tokensFrom when their tokens were last revoked, in epoch milliseconds, or 0
 */
public record UserMark(long userId, boolean blocked, long tokensFrom) {

    /** How long a mark that blocks nobody is kept. */
    public static final Duration KEPT_FOR = Duration.ofDays(30);

    private static final Duration WITHOUT_ISSUE_TIME = Duration.ofHours(1);

    public static UserMark none(long userId) {
        return new UserMark(userId, false, 0);
    }

    /** A token's time has whole seconds, so one from the second of the mark counts as earlier. */
    public boolean revokes(@Nullable Instant issuedAt, InstantSource clock) {
        return tokensFrom > 0
                && (issuedAt != null
                        ? issuedAt.toEpochMilli() <= tokensFrom
                        : clock.millis() < tokensFrom + WITHOUT_ISSUE_TIME.toMillis());
    }
}
