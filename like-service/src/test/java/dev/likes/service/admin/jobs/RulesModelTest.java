package dev.likes.service.admin.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random clicks, rules, merges, erasures, flushes and recoveries on two instances, against a model that is a few maps. */
@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RulesModelTest {

    private static final int STEPS = 250;
    private static final String[] SETTINGS = {
        "likes.types.article.partitions=2", "likes.auth.jwt.secret", "likes.cache.idle=100ms"
    };

    @AutoClose
    private final Site site = new Site();

    private final List<Instance> instances = List.of(site.start(SETTINGS), site.start(SETTINGS));

    private record Pair(long item, long user) {}

    private static final class Model {
        final List<Long> items = Site.newIds(5);
        final List<Long> users = Site.newIds(5);
        final Set<Pair> likes = new HashSet<>();
        final Map<Long, Long> owners = new HashMap<>();
        final Map<Long, String> states = new HashMap<>();
        final Map<Long, Long> leads = new HashMap<>();
        final Set<Long> blocked = new HashSet<>();

        long endOf(long item) {
            return leads.containsKey(item) ? endOf(leads.get(item)) : item;
        }

        String stateOf(long item) {
            return states.getOrDefault(endOf(item), "open");
        }

        long count(long item) {
            return likes.stream().filter(like -> like.item() == endOf(item)).count();
        }

        /** Returns the code of the refusal, or "" for none. */
        String click(long item, long user, boolean liked) {
            var like = new Pair(endOf(item), user);
            if (liked && blocked.contains(user)) {
                return "user-blocked";
            } else if (!stateOf(item).equals("open")) {
                return stateOf(item).equals("locked") ? "item-locked" : "unknown-item";
            } else if (liked && owners.getOrDefault(like.item(), 0L) == user) {
                return "own-item";
            }
            likes.remove(like);
            if (liked) {
                likes.add(like);
            }
            return "";
        }

        String setState(long item, String state) {
            if (leads.containsKey(item) && !state.equals("open")) {
                return "already-merged";
            }
            leads.remove(item);
            states.put(item, state);
            return "";
        }

        String mergeItems(long from, long into) {
            long target = endOf(into);
            if (target == from || (leads.containsKey(from) && endOf(from) != target)) {
                return "already-merged";
            }
            move(like -> like.item() == from, like -> new Pair(target, like.user()));
            leads.put(from, target);
            return "";
        }

        void move(Predicate<Pair> which, UnaryOperator<Pair> to) {
            List<Pair> moved = likes.stream().filter(which).map(to).toList();
            likes.removeIf(which);
            likes.addAll(moved);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void theServiceAgreesWithTheModel(long seed) {
        var random = new Random(seed);
        var model = new Model();
        for (int step = 0; step < STEPS; step++) {
            change(model, instances.get(random.nextInt(2)), random);
            long user = model.users.get(random.nextInt(5));
            Instance reader = instances.get(random.nextInt(2));
            Map<Long, LikeHttp.Status> truth = reader.statuses(reader.as(user), "article", model.items);
            Map<Long, LikeHttp.Status> shown = reader.statuses(reader.anonymous(), "article", model.items);
            for (long item : model.items) {
                assertThat(truth.get(item))
                        .as("step " + step)
                        .isEqualTo(new LikeHttp.Status(
                                model.likes.contains(new Pair(model.endOf(item), user)), model.count(item)));
                assertThat(shown.get(item).count())
                        .as("step " + step)
                        .isEqualTo(model.stateOf(item).equals("hidden") ? 0 : model.count(item));
            }
        }
        instances.get(0).flush();
        Map<Long, Set<Long>> records = site.database().records("article");
        assertThat(model.items.stream()
                        .flatMap(item ->
                                records.getOrDefault(item, Set.of()).stream().map(user -> new Pair(item, user))))
                .containsExactlyInAnyOrderElementsOf(model.likes);
        model.items.forEach(item -> assertThat(instances
                        .get(1)
                        .service()
                        .get("/api/v1/items/article/" + item)
                        .ok()
                        .get("owner")
                        .asString(""))
                .isEqualTo(Objects.toString(model.owners.get(item), "")));
    }

    private void change(Model model, Instance service, Random random) {
        int i = random.nextInt(5);
        int u = random.nextInt(5);
        long item = model.items.get(i);
        long user = model.users.get(u);
        long otherItem = model.items.get((i + 1 + random.nextInt(4)) % 5);
        long otherUser = model.users.get((u + 1 + random.nextInt(4)) % 5);
        switch (random.nextInt(50)) {
            case 0, 1, 2, 3, 4, 5 -> {
                String state =
                        List.of("open", "open", "open", "locked", "hidden").get(random.nextInt(5));
                assertCode(
                        service.setItem("article", item, "{\"state\":\"" + state + "\"}"), model.setState(item, state));
            }
            case 6, 7 -> {
                service.setItem("article", item, "{\"owner\":" + user + "}").ok();
                model.owners.put(item, user);
            }
            case 8 ->
                service.setBlocked(user, model.blocked.add(user) || !model.blocked.remove(user))
                        .ok();
            case 9, 10 -> assertCode(service.mergeItems("article", item, otherItem), model.mergeItems(item, otherItem));
            case 11 -> {
                service.mergeUsers(user, otherUser).ok();
                model.move(like -> like.user() == user, like -> new Pair(like.item(), otherUser));
                model.owners.replaceAll((owned, owner) -> owner == user ? otherUser : owner);
            }
            case 12 -> {
                service.erase(user).ok();
                model.likes.removeIf(like -> like.user() == user);
                model.owners.values().removeIf(owner -> owner == user);
            }
            case 13 -> {
                service.service()
                        .send("DELETE", "/api/v1/likes/article/" + item + "/users")
                        .ok();
                model.likes.removeIf(like -> like.item() == item);
            }
            case 14 -> service.flush();
            case 15 -> {
                service.flush();
                site.redis().empty();
            }
            default -> {
                boolean liked = random.nextInt(4) > 0;
                assertCode(service.trySet("article", item, user, liked), model.click(item, user, liked));
            }
        }
    }

    private static void assertCode(Http.Reply reply, String code) {
        assertThat(reply.json().path("code").asString(""))
                .as(reply.response().request() + " " + reply.text())
                .isEqualTo(code);
    }
}
