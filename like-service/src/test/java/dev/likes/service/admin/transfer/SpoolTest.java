package dev.likes.service.admin.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpoolTest {

    @Test
    void aBucketThatIsTooBigComesBackInSlicesThatEachHoldAllChangesOfTheirLikes() throws IOException {
        int users = 125_000;
        // One item fills one bucket, as all buckets fill in a file of many millions of rows.
        try (var spool = Spool.byItem()) {
            for (int row = 0; row < 2 * users; row++) {
                spool.add(new Change(new LikeKey(1, 1 + row % users), row < users, Change.NOW, Change.Cause.IMPORT));
            }
            long seen = 0;
            for (Spool.Slice slice : Spool.slicesOf(spool)) {
                List<LikeKey> likes = new ArrayList<>();
                List<LikeKey> unlikes = new ArrayList<>();
                spool.forEachIn(slice, change -> (change.liked() ? likes : unlikes).add(change.key()));
                assertThat(likes.size()).isBetween(1, 50_000);
                assertThat(unlikes.equals(likes)).isTrue();
                seen += likes.size();
            }
            assertThat(seen).isEqualTo(users);
        }
    }
}
