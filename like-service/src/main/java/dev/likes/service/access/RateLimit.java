package dev.likes.service.access;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.likes.service.model.Reason;
import dev.likes.service.model.Refusal;
import dev.likes.service.settings.LikeSettings;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Limits each user's writes on this instance. */
@Component
public class RateLimit {

    private static final Duration PERIOD = Duration.ofMinutes(1);

    /** Bounds the heap. Past it, the users who write least are forgotten, and get a full allowance again. */
    private static final int TRACKED_USERS = 100_000;

    private final int perMinute;
    private final @Nullable LoadingCache<Long, Bucket> buckets;

    RateLimit(LikeSettings settings) {
        this.perMinute = settings.rateLimit().writesPerMinute();
        this.buckets = perMinute == 0
                ? null
                : bucketsOf(Bandwidth.builder()
                        .capacity(perMinute)
                        .refillGreedy(perMinute, PERIOD)
                        .build());
    }

    public void admitWrite(long userId) {
        if (buckets != null) {
            ConsumptionProbe probe = buckets.get(userId).tryConsumeAndReturnRemaining(1);
            if (!probe.isConsumed()) {
                throw new Exceeded(perMinute, TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill()) + 1);
            }
        }
    }

    private static LoadingCache<Long, Bucket> bucketsOf(Bandwidth limit) {
        return Caffeine.newBuilder()
                .maximumSize(TRACKED_USERS)
                .expireAfterAccess(PERIOD)
                .executor(Runnable::run)
                .build(user -> Bucket.builder().addLimit(limit).build());
    }

    private static final class Exceeded extends Refusal {
        private final long seconds;

        Exceeded(int perMinute, long seconds) {
            super(Reason.RATE_LIMITED, "A user may like and unlike " + perMinute + " times a minute");
            this.seconds = seconds;
        }

        @Override
        public long retryAfterSeconds() {
            return seconds;
        }
    }
}
