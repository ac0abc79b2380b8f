package dev.likes.service.http.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TokenBucketsTest {

    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    private final TokenBuckets buckets = new TokenBuckets(30, Duration.ofMinutes(1));

    @Test
    void aBucketRefillsEvenlyAndRefusalsCostNothing() {
        assertThat(granted(7, 0)).isEqualTo(30);
        assertThat(buckets.take(7, SECOND / 2)).isEqualTo(3 * SECOND / 2);
        assertThat(granted(7, 2 * SECOND)).isEqualTo(1);
        assertThat(granted(7, 22 * SECOND)).isEqualTo(10);
        assertThat(granted(7, 3600 * SECOND)).isEqualTo(30);
    }

    @Test
    void aCrowdNeitherFreesABusyUserNorPaysForThem() {
        assertThat(granted(7, 0)).isEqualTo(30);
        assertThat(LongStream.range(8, 1_000_000).filter(user -> buckets.take(user, SECOND) > 0))
                .isEmpty();
        assertThat(granted(7, SECOND)).isZero();
        assertThat(granted(1_000_000, SECOND)).isEqualTo(30);
    }

    @Test
    void concurrentWritesShareOneBucket() {
        var large = new TokenBuckets(100_000, Duration.ofMinutes(1));
        assertThat(IntStream.range(0, 300_000)
                        .parallel()
                        .filter(attempt -> large.take(7, 0) == 0)
                        .count())
                .isEqualTo(100_000);
    }

    private long granted(long user, long now) {
        return IntStream.range(0, 100)
                .filter(attempt -> buckets.take(user, now) == 0)
                .count();
    }
}
