package dev.likes.service.http.access;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Limits each user's writes on this instance, and each address's new visitors. */
@Component
public class RateLimit {

    private static final int NETWORK_BYTES = 8;

    private final long startedAt = System.nanoTime();
    private final Limit writes;
    private final Limit visitors;

    RateLimit(LikeSettings settings) {
        this.writes = new Limit(
                settings.rateLimit().writesPerMinute(),
                Duration.ofMinutes(1),
                "A user may like and unlike %s times a minute");
        this.visitors = new Limit(
                settings.takesVisitors() ? settings.rateLimit().visitorsPerHour() : 0,
                Duration.ofHours(1),
                "An address may become %s new visitors an hour");
    }

    public void admitWrite(long userId) {
        writes.admit(userId);
    }

    /** One subscriber has a whole /64 of IPv6, so that counts as one address. */
    public void admitVisitor(String address) {
        InetAddress parsed = NetUtil.createInetAddressFromIpAddressString(address);
        byte[] bytes = parsed == null ? new byte[0] : parsed.getAddress();
        visitors.admit(ByteBuffer.wrap(Arrays.copyOf(bytes, NETWORK_BYTES)).getLong());
    }

    private final class Limit {

        private final @Nullable TokenBuckets buckets;
        private final String rule;

        Limit(int times, Duration period, String rule) {
            this.buckets = times == 0 ? null : new TokenBuckets(times, period);
            this.rule = rule.replace("%s", Integer.toString(times));
        }

        void admit(long key) {
            long wait = buckets == null ? 0 : buckets.take(key, System.nanoTime() - startedAt);
            if (wait > 0) {
                throw new Refusal(Reason.RATE_LIMITED, rule) {
                    @Override
                    public long retryAfterSeconds() {
                        return TimeUnit.NANOSECONDS.toSeconds(wait) + 1;
                    }
                };
            }
        }
    }
}
