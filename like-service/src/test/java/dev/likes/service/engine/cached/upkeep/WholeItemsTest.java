package dev.likes.service.engine.cached.upkeep;

import static dev.likes.testkit.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.Votes;
import dev.likes.service.model.Partition;
import dev.likes.service.store.BizTypes;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** An item comes into Redis and leaves it with all its reactions. */
@Behaviour
@NeedsRedis
class WholeItemsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start("likes.types.post.reactions=up,down,odd", "likes.cache.local-size=0");
    private final Votes votes = new Votes(service, "post");

    @Test
    void aSwitchIsExactWhereOnlySomeReactionsAreResidentAndEvictionLeavesNothing() {
        service.importCsv(
                        "post",
                        IntStream.rangeClosed(1, 600)
                                .mapToObj(user -> "5," + user + ",down\n")
                                .collect(joining("", "biz_id,user_id,reaction\n", "")))
                .ok();
        site.keys("{post:0}:*:r-*").forEach(key -> site.redis().holderOf(key).call(redis -> redis.del(key)));

        votes.give(5, 7, "up");
        assertThat(votes.counts(5)).isEqualTo("{'up':1,'down':599,'odd':0}");
        assertThat(site.keys("{post:0}:*:r-*:p:5:?"))
                .as("a page below the root")
                .isNotEmpty();

        service.flush();
        Partition partition = service.bean(BizTypes.class).named("post").partitionOf(5);
        eventually(() -> {
            service.bean(Sweeper.class).shrink(partition, 0);
            assertThat(site.keys("{post:0}:[0-9]*")).isEmpty();
        });
        assertThat(votes.of(5, 8)).containsExactly("down");
    }
}
