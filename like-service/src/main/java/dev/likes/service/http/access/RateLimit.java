package dev.likes.service.http.access;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Limits each user's writes on this instance. */
@Component
public class RateLimit {

    private final long startedAt = System.nanoTime();
    private final int perMinute;
    private final @Nullable TokenBuckets buckets;

    RateLimit(LikeSettings settings) {
        this.perMinute = settings.rateLimit().writesPerMinute();
        this.buckets = perMinute == 0 ? null : new TokenBuckets(perMinute, Duration.ofMinutes(1));
    }

    public void admitWrite(long userId) {
        long wait = buckets == null ? 0 : buckets.take(userId, System.nanoTime() - startedAt);
        if (wait > 0) {
            throw new Refusal(Reason.RATE_LIMITED, "A user may like and unlike " + perMinute + " times a minute") {
                @Override
                public long retryAfterSeconds() {
                    return TimeUnit.NANOSECONDS.toSeconds(wait) + 1;
                }
            };
        }
    }
}
