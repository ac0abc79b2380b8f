package dev.likes.service.engine;

import static dev.likes.testkit.Waiting.inParallel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.Site;
import dev.likes.service.engine.cached.upkeep.Sweeper;
import dev.likes.service.redis.Stamp;
import dev.likes.service.store.BizTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Random reactions, flushes, evictions and recoveries, against a plain map of sets. */
@Behaviour
@LongOnMongoDb
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReactionsModelTest {
    private static final List<String> NAMES = List.of("up", "down", "pass");
    private static final int STEPS = 80;
    private static final int USERS = 1200;
    private static final String[] TYPES = {
        "likes.types.comment.reactions=up,down,pass",
        "likes.types.article.reactions=up,down,pass",
        "likes.types.article.exclusive=false"
    };

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(TYPES);

    /** The other instance may answer from its copies, where this one has to load what was evicted. */
    private final Instance withoutCopies =
            site.start(Stream.concat(Stream.of(TYPES), Stream.of("likes.cache.local-size=0"))
                    .toArray(String[]::new));

    private record Held(long item, long user, String reaction) {}

    @ParameterizedTest(name = "{0}, seed {1}")
    @CsvSource({"comment,1", "comment,2", "article,3"})
    void theServiceAgreesWithAPlainModel(String type, long seed) {
        var reacting = new Reacting(site, type, NAMES);
        var random = new Random(seed);
        List<Long> items = Site.newIds(2);
        Set<Held> live = new HashSet<>();
        Set<Held> flushed = Set.of();
        boolean sawSplit = false;
        for (int step = 0; step < STEPS; step++) {
            long item = items.get(random.nextInt(10) < 9 ? 0 : 1);
            int dice = random.nextInt(100);
            if (dice < 70) {
                setSome(reacting, item, live, random);
            } else if (dice < 94) {
                service.flush();
                flushed = Set.copyOf(live);
                if (dice > 82 && site.hasRedis()) {
                    evict(type);
                }
            } else {
                site.redis().empty();
                live = site.hasRedis() ? new HashSet<>(flushed) : live;
                service.flush();
            }
            sawSplit |= !site.keys("{" + type + ":0}:*:p:*:?").isEmpty();
            long user = Site.id(1L + random.nextInt(USERS));
            JsonNode status = reacting.status(service, item, user);
            assertThat(reacting.status(withoutCopies, item, user))
                    .as("step %d", step)
                    .isEqualTo(status);
            Set<Held> now = live;
            assertThat(reacting.counts(status)).as("step %d", step).isEqualTo(counts(live, item));
            assertThat(Reacting.mine(status))
                    .as("step %d", step)
                    .isEqualTo(NAMES.stream()
                            .filter(name -> now.contains(new Held(item, user, name)))
                            .toList());
        }
        assertThat(sawSplit).as("the run crossed a page split").isEqualTo(site.hasRedis());
        reacting.assertEverywhere(service, items.get(0), counts(live, items.get(0)));
        assertThat(service.operator().post("/admin/v1/verify/" + type).ok().get("examples"))
                .isEmpty();
    }

    private void setSome(Reacting reacting, long item, Set<Held> model, Random random) {
        boolean given = random.nextInt(6) > 0;
        String reaction = NAMES.get(random.nextInt(10) < 7 ? 1 : random.nextInt(3));
        List<Long> users = random.longs(1 + random.nextInt(100), 1, USERS + 1)
                .distinct()
                .map(Site::id)
                .boxed()
                .toList();
        List<JsonNode> replies =
                inParallel(users.size(), 8, i -> reacting.set(service, item, users.get(i), reaction, given));
        for (int i = 0; i < users.size(); i++) {
            var held = new Held(item, users.get(i), reaction);
            assertThat(replies.get(i).get("changed").booleanValue()).isEqualTo(given != model.contains(held));
            if (given && reacting.type().equals("comment")) {
                NAMES.forEach(name -> model.remove(new Held(item, held.user(), name)));
            }
            if (given) {
                model.add(held);
            } else {
                model.remove(held);
            }
        }
    }

    /** Moves the partition's clock past the minimum residence, and evicts all that it can. */
    private void evict(String type) {
        String meta = site.keys("{" + type + ":0}:meta").get(0);
        site.redis()
                .holderOf(meta)
                .call(redis -> redis.hincrby(meta, "offset", Stamp.MINIMUM_RESIDENCE.toMillis() + 1));
        service.bean(Sweeper.class)
                .shrink(service.bean(BizTypes.class).named(type).partitionOf(1), 0);
    }

    private static List<Long> counts(Set<Held> model, long item) {
        return NAMES.stream()
                .map(name -> model.stream()
                        .filter(held -> held.item() == item && held.reaction().equals(name))
                        .count())
                .toList();
    }
}
