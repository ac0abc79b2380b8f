package dev.likes.service.engine;

import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.Site;
import dev.likes.testkit.LikeHttp;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Random likes, unlikes, flushes and recoveries, against a plain map of sets. */
@Behaviour
@LongOnMongoDb
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ModelBasedTest {

    private static final int STEPS = 120;
    private static final int USERS = 1200;

    @AutoClose
    private final Site site = new Site();

    /** The model must know what is unflushed, and with auto a like is stored until its instance has asked the new Redis. */
    private final List<Instance> instances = Stream.generate(
                    () -> site.start("likes.types.article.partitions=2", "likes.types.article.durability=write-behind"))
            .limit(2)
            .toList();

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void theServiceAgreesWithAPlainModel(long seed) {
        var random = new Random(seed);
        List<Long> items = Site.newIds(3);
        Map<Long, Set<Long>> live = items.stream().collect(toMap(item -> item, item -> new HashSet<>()));
        Map<Long, Set<Long>> flushed = copy(live);
        boolean sawSplit = false;

        for (int step = 0; step < STEPS; step++) {
            Instance instance = instances.get(random.nextInt(2));
            long item = items.get(random.nextInt(10) < 7 ? 0 : random.nextInt(3));
            int dice = random.nextInt(100);
            if (dice < 70) {
                setSome(instance, item, live.get(item), random);
            } else if (dice < 92) {
                instance.flush();
                flushed = copy(live);
            } else {
                sawSplit |= !site.keys("*:p:*:?").isEmpty();
                site.redis().empty();
                live = site.hasRedis() ? copy(flushed) : live;
                // Ends the recovery here: a pass still under way could flush the next changes, which the model would
                // not know.
                instances.forEach(Instance::flush);
            }
            long user = Site.id(1L + random.nextInt(USERS));
            Map<Long, LikeHttp.Status> statuses = instance.statuses(instance.as(user), "article", items);
            for (long each : items) {
                assertThat(statuses.get(each))
                        .as("step %d", step)
                        .isEqualTo(new LikeHttp.Status(
                                live.get(each).contains(user), live.get(each).size()));
            }
        }

        assertThat(sawSplit).as("the run crossed a page split").isEqualTo(site.hasRedis());
        // So that every item has a stored count to check.
        live.forEach((item, likers) -> {
            instances.get(0).like("article", item, USERS + 1L);
            likers.add(USERS + 1L);
        });
        site.assertEverywhere(
                instances.get(0), "article", live.entrySet().stream().collect(toMap(Map.Entry::getKey, item ->
                        (long) item.getValue().size())));
        assertThat(site.database().records("article")).containsAllEntriesOf(live);
    }

    private static void setSome(Instance instance, long item, Set<Long> likers, Random random) {
        boolean liked = random.nextInt(4) > 0;
        List<Long> users = random.longs(1 + random.nextInt(80), 1, USERS + 1)
                .distinct()
                .map(Site::id)
                .boxed()
                .toList();
        List<JsonNode> replies = inParallel(
                users.size(),
                8,
                i -> instance.trySet("article", item, users.get(i), liked).ok());
        for (int i = 0; i < users.size(); i++) {
            assertThat(replies.get(i).get("changed").booleanValue())
                    .isEqualTo(liked ? likers.add(users.get(i)) : likers.remove(users.get(i)));
        }
    }

    private static Map<Long, Set<Long>> copy(Map<Long, Set<Long>> model) {
        return model.entrySet().stream().collect(toMap(Map.Entry::getKey, item -> new HashSet<>(item.getValue())));
    }
}
