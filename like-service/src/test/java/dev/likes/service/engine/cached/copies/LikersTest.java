package dev.likes.service.engine.cached.copies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LikersTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aTreeKnowsExactlyTheUsersOfItsPagesThroughRandomChanges(long seed) {
        var random = new Random(seed);
        Set<Long> truth = new HashSet<>();
        Set<Page> copied = new HashSet<>();
        Likers likers = Likers.UNKNOWN;
        for (int step = 0; step < 5000; step++) {
            long user = 1L + random.nextInt(900);
            if (random.nextInt(100) == 0) {
                Page page = pageOf(user, 1 + random.nextInt(3));
                copied.add(page);
                likers = likers.with(
                        page,
                        truth.stream()
                                .filter(other -> pageOf(other, page.depth()).equals(page))
                                .mapToLong(other -> other)
                                .sorted()
                                .toArray());
            } else {
                likers = likers.after(user, truth.add(user) || !truth.remove(user));
            }
            long asked = 1L + random.nextInt(900);
            boolean known =
                    copied.stream().anyMatch(page -> pageOf(asked, page.depth()).equals(page));
            Likers.Answer held = truth.contains(asked) ? Likers.Answer.YES : Likers.Answer.NO;
            assertThat(likers.has(asked)).as("step %d", step).isEqualTo(known ? held : Likers.Answer.UNKNOWN);
        }
    }

    @Test
    void aLeafThatKeepsGrowingIsGivenUp() {
        Likers likers = Likers.NOBODY;
        for (long user = 1; user <= 2000; user++) {
            likers = likers.after(user, true);
        }
        assertThat(likers.bytes()).isZero();
        assertThat(likers.has(1)).isEqualTo(Likers.Answer.UNKNOWN);
    }

    private static Page pageOf(long user, int depth) {
        return Page.of(new LikeKey(1, user), depth);
    }
}
