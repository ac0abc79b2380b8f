package dev.likes.service.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.Rules;
import dev.likes.service.store.Records;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FoldTest {
    private static final LikeKey KEY = new LikeKey(42, 7);

    @Test
    void aLikeThatIsTakenBackInTheSameBatchWritesNoRecord() {
        var fold = new Fold(Set.of());

        assertThat(fold.apply(change(true, 1))).isTrue();
        assertThat(fold.apply(change(false, 2))).isTrue();

        assertThat(fold.inserts()).isEmpty();
        assertThat(fold.deletes()).isEmpty();
    }

    @Test
    void aLikeThatIsGivenAgainGetsItsNewTime() {
        var fold = new Fold(Set.of(KEY));

        assertThat(fold.apply(change(false, 1))).isTrue();
        assertThat(fold.apply(change(true, 2))).isTrue();

        assertThat(fold.deletes()).containsExactly(KEY);
        assertThat(fold.inserts()).containsExactly(new Like(42, 7, 2));
    }

    @Test
    void aChangeThatTheStoreAlreadyHasMovesNothing() {
        var fold = new Fold(Set.of(KEY));

        assertThat(fold.apply(change(true, 1))).isFalse();

        assertThat(fold.inserts()).isEmpty();
    }

    @Test
    void aCountNeverFallsBelowZero() {
        var withoutCounts = (Records.Writer) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Records.Writer.class},
                (records, read, arguments) -> Map.of());
        var type = new BizType(
                1,
                "article",
                1,
                BizType.Durability.AUTO,
                BizType.Events.NONE,
                "",
                Rules.SERVICES_ONLY,
                IdKind.NUMBER,
                Reactions.NONE);
        var counts = new ItemCounts(withoutCounts, type, List.of(42L));

        counts.move(change(false, 1));
        assertThat(counts.of(42)).containsExactly(0);
        counts.move(change(true, 2));
        assertThat(counts.of(42)).containsExactly(1);
    }

    private static Change change(boolean liked, long at) {
        return new Change(KEY, liked, at, Change.Cause.USER);
    }
}
