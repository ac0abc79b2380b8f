package dev.likes.service.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.Change;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FoldTest {
    private static final LikeKey KEY = new LikeKey(42, 7);
    private static final Map<Long, ItemCount> TEN = Map.of(42L, new ItemCount(42, 10, 99));

    @Test
    void aLikeThatIsTakenBackInTheSameBatchWritesNoRecord() {
        var fold = new Fold(List.of(change(true, 1), change(false, 2)), Set.of(), TEN);

        assertThat(fold.inserts()).isEmpty();
        assertThat(fold.deletes()).isEmpty();
        assertThat(fold.moves()).extracting(Announcer.Move::countBefore).containsExactly(10L, 11L);
    }

    @Test
    void aLikeThatIsGivenAgainGetsItsNewTime() {
        var fold = new Fold(List.of(change(false, 1), change(true, 2)), Set.of(KEY), TEN);

        assertThat(fold.deletes()).containsExactly(KEY);
        assertThat(fold.inserts()).containsExactly(new Like(42, 7, 2));
        assertThat(fold.counts()).containsExactly(new ItemCount(42, 10, 99));
    }

    @Test
    void aChangeThatTheStoreAlreadyHasMovesNothing() {
        var fold = new Fold(List.of(change(true, 1)), Set.of(KEY), TEN);

        assertThat(fold.inserts()).isEmpty();
        assertThat(fold.moves()).isEmpty();
        assertThat(fold.counts()).containsExactly(new ItemCount(42, 10, 99));
    }

    @Test
    void aCountNeverFallsBelowZero() {
        assertThat(new Fold(List.of(change(false, 1)), Set.of(KEY), Map.of()).counts())
                .containsExactly(ItemCount.none(42));
    }

    private static Change change(boolean liked, long at) {
        return new Change(KEY, liked, at, Change.Cause.USER);
    }
}
