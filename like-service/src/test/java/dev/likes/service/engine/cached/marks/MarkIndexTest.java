package dev.likes.service.engine.cached.marks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.UserMark;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MarkIndexTest {

    @Test
    void itKeepsEveryMarkAsItGrowsAndDropsOnlyThoseThatHaveRunOut() {
        var index = new MarkIndex();
        var random = new Random(1);
        Map<Long, UserMark> marks = new HashMap<>();
        index.put(new UserMark(1, false, 99), 100);
        index.put(new UserMark(2, true, 99), 100);
        for (int i = 0; i < 20_000; i++) {
            var mark = new UserMark(
                    random.nextBoolean() ? random.nextLong() : 3 + random.nextInt(5000), random.nextBoolean(), 100 + i);
            marks.put(mark.userId(), mark);
            index.put(mark, 100);
        }

        marks.forEach((user, mark) -> assertThat(index.get(user)).isEqualTo(mark));
        assertThat(index.get(1)).isEqualTo(UserMark.none(1));
        assertThat(index.get(2).blocked()).isTrue();
    }

    @Test
    void aTokenWithoutATimeCountsAsEarlierForAnHour() {
        Instant erased = Instant.parse("2026-01-01T00:00:00.500Z");
        var mark = new UserMark(7, false, erased.toEpochMilli());

        assertThat(mark.revokes(null, InstantSource.fixed(erased.plusSeconds(3599))))
                .isTrue();
        assertThat(mark.revokes(null, InstantSource.fixed(erased.plusSeconds(3600))))
                .isFalse();
        assertThat(mark.revokes(erased.minusMillis(500), InstantSource.fixed(erased.plusSeconds(9999))))
                .isTrue();
        assertThat(mark.revokes(erased.plusMillis(500), InstantSource.fixed(erased)))
                .isFalse();
    }
}
