package dev.likes.service.admin.jobs;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.JobTable;
import dev.likes.testkit.Http;
import dev.likes.testkit.LiveStream;
import dev.likes.testkit.TextHttp;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Merges and erasures beside clicks, beside each other, and cut off. */
@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JobsTest {

    private static final String[] SETTINGS = {"likes.types.article.partitions=2", "likes.types.page.ids=text"};

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(SETTINGS);

    /** Without tokens to wait for, its erasures are quick. */
    private final Instance other = site.start(SETTINGS[0], SETTINGS[1], "likes.auth.jwt.secret");

    @Test
    void twoUsersWhoAreMergedIntoEachOtherAtOnceKeepOneLike() {
        long item = Site.newId();
        for (int round = 1; round <= 3; round++) {
            List<Long> users = Site.newIds(2);
            users.forEach(user -> service.like("article", item, user));

            inParallel(
                    2, 2, i -> other.mergeUsers(users.get(i), users.get(1 - i)).ok());

            site.assertEverywhere(service, "article", item, round);
        }
    }

    @Test
    void ofTwoItemsThatAreMergedIntoEachOtherAtOnceOneIsRefused() {
        List<Long> items = Site.newIds(2);
        items.forEach(item -> service.like("article", item, 7));

        List<Http.Reply> replies =
                inParallel(2, 2, i -> (i == 0 ? service : other).mergeItems("article", items.get(i), items.get(1 - i)));

        assertThat(replies).extracting(Http.Reply::status).containsExactlyInAnyOrder(200, 409);
        assertThat(service.counts("article", items).values()).containsExactly(1L, 1L);
    }

    @Test
    void aUserWhoIsErasedWhileTheirItemIsMergedLeavesNeitherALikeNorAName() {
        List<Long> items = Site.newIds(2);
        List<Long> users = Site.newIds(4);
        importLikes(items.get(0), 6000);
        users.forEach(user -> service.like("article", items.get(0), user));

        var merge = CompletableFuture.supplyAsync(
                () -> service.mergeItems("article", items.get(0), items.get(1)).ok());
        inParallel(users.size(), users.size(), i -> {
            Waiting.pause(Duration.ofMillis(100L * i));
            return other.erase(users.get(i)).ok();
        });
        merge.join();

        site.assertEverywhere(service, "article", items.get(1), 6000);
        assertThat(site.database().userNames().values())
                .doesNotContainAnyElementsOf(
                        users.stream().map(Object::toString).toList());
    }

    @Test
    void everyClickThatIsAcknowledgedDuringAMergeStandsAtTheTarget() {
        long old = Site.newId();
        long target = Site.newId();
        importLikes(old, 6000);
        Set<Long> expected = ConcurrentHashMap.newKeySet();
        LongStream.rangeClosed(1, 6000).forEach(expected::add);
        var users = new AtomicLong();

        var merge = CompletableFuture.supplyAsync(
                () -> service.mergeItems("article", old, target).ok());
        inParallel(4, 4, client -> {
            do {
                long user = users.incrementAndGet();
                eventually(() -> other.unlike("article", old, user));
                expected.remove(user);
                eventually(() -> other.like("article", old, 100_000 + user));
                expected.add(100_000 + user);
            } while (!merge.isDone());
            return client;
        });
        merge.join();

        site.assertEverywhere(service, "article", target, expected.size());
        assertThat(site.database().records("article")).doesNotContainKey(old).containsEntry(target, expected);
    }

    @Test
    void earlierTokensOfAnErasedOrMergedUserAreRefusedAndWhatTheyOwnedIsClearedOrMoved() {
        List<Long> items = Site.newIds(2);
        long erased = Site.newId();
        long visitor = Site.newId();
        long member = Site.newId();
        Instant before = Instant.now();
        service.setItem("article", items.get(0), "{\"owner\":" + erased + "}").ok();
        service.setItem("article", items.get(1), "{\"owner\":" + visitor + ",\"state\":\"locked\"}")
                .ok();
        String like = "/api/v1/likes/comment/" + items.get(0);
        service.signedIn(visitor, before).send("PUT", like).ok();

        other.erase(erased).ok();
        other.mergeUsers(visitor, member).ok();

        for (long user : List.of(erased, visitor)) {
            assertProblem(service.signedIn(user, before).send("PUT", like), 401, "bad-credentials", "erased or merged");
            assertProblem(service.signedIn(user, null).send("PUT", like), 401, "bad-credentials");
        }
        site.assertEverywhere(service, "comment", items.get(0), 1);
        assertThat(service.service()
                        .get("/api/v1/items/article/" + items.get(0))
                        .ok()
                        .get("owner")
                        .isNull())
                .isTrue();
        assertThat(service.service()
                        .get("/api/v1/items/article/" + items.get(1))
                        .text())
                .contains("\"" + member + "\",\"state\":\"locked\"");
        assertThat(site.database().userNames().values()).doesNotContain("" + erased, "" + visitor);
        service.signedIn(erased, Instant.now().plusSeconds(1)).send("PUT", like).ok();
    }

    @Test
    void aClickThatLandsJustAfterAMergeOfItsUserIsMovedToo() {
        long item = Site.newId();
        long visitor = Site.newId();
        long member = Site.newId();
        Instant asked = Instant.now();
        service.mergeUsers(visitor, member).ok();
        service.like("article", item, visitor);
        boolean inTime = Instant.now().isBefore(asked.plus(Deadline.REQUEST));

        until("the merge to end", () -> service.bean(JobTable.class).jobs().isEmpty());

        assertThat(service.count("article", item)).isEqualTo(1);
        assertThat(service.status("article", item, member).liked() || !inTime)
                .as("a like within a request's time has moved")
                .isTrue();
    }

    @Test
    @NeedsRedis
    void aMergeFlushesOnlyWhereItsUserHasLikes() {
        long visitor = Site.newId();
        other.flush();
        other.like("comment", Site.newId(), 7);
        other.like("article", Site.newId(), visitor);

        assertThat(other.mergeUsers(visitor, Site.newId()).text()).isEqualTo("{\"moved\":1,\"dropped\":0}");

        assertThat(other.report("comment").get("unflushed").longValue()).isEqualTo(1);
    }

    @Test
    void aMergedIdLeadsToItsTargetUntilItIsOpenedAgain() {
        var pages = new TextHttp(service, "page");
        pages.setByBody("/a/", "7", true).ok();
        pages.setByBody("/a", "8", true).ok();
        try (var stream = LiveStream.open(service.anonymous(), "page", List.of("/a/"))) {
            mergePages("/a/", "/a").ok();
            mergePages("/a", "/b").ok();

            assertThat(pages.setByBody("/a/", "9", true).text())
                    .contains("\"bizId\":\"/a/\",\"liked\":true,\"count\":3");
            assertThat(pages.counts(List.of("/a/", "/a", "/b")).values()).containsExactly(3L, 3L, 3L);
            service.importCsv("page", "biz_id,user_id\n/a/,10\n").ok();
            eventually(() -> assertThat(stream.latest().get("/a/").get("count").longValue())
                    .isEqualTo(4));
        }
        String old = "/api/v1/items/page/-?bizId=%2Fa%2F";
        assertThat(other.service()
                        .get("/api/v1/likes/page/-/users?bizId=%2Fa%2F")
                        .ok()
                        .get("items"))
                .hasSize(4);
        assertThat(other.service().get(old).text()).endsWith("\"state\":\"merged\",\"into\":\"/a\"}");
        assertProblem(mergePages("/b", "/a/"), 409, "already-merged");
        assertProblem(mergePages("/a/", "/c"), 409, "already-merged");
        assertProblem(other.service().sendJson("PUT", old, "{\"state\":\"hidden\"}"), 409, "already-merged");
        assertThat(mergePages("/a/", "/b").text()).isEqualTo("{\"moved\":0,\"dropped\":0}");

        other.service().sendJson("PUT", old, "{\"state\":\"open\"}").ok();

        assertThat(pages.setByBody("/a/", "7", true).ok().get("count").longValue())
                .isEqualTo(1);
    }

    @Test
    void aMergeThatIsCutOffIsFinishedByTheServiceAndRevivesNoLike() {
        long old = Site.newId();
        long target = Site.newId();
        importLikes(old, 4500);
        service.like("article", target, 4500);
        service.setItem("article", old, "{\"state\":\"hidden\"}").ok();
        Job job = Job.mergingItems(article(), idOf(old), idOf(target));
        var cutOff = new IllegalStateException("The instance has died");
        JobQueue.Turn turn = service.bean(JobQueue.class).add(job);
        Runnable diesBetweenACopyAndItsRemoval = () -> {
            if (service.count("article", target) > 1) {
                throw cutOff;
            }
        };
        assertThatThrownBy(() -> service.bean(Merges.class)
                        .items(job, new Run(false, turn.askedAt(), diesBetweenACopyAndItsRemoval, likes -> {})))
                .isSameAs(cutOff);
        assertThat(service.count("article", target)).isBetween(2000L, 2001L);
        assertThat(service.signedIn(1, null)
                        .get("/api/v1/me/likes/article")
                        .ok()
                        .toString())
                .doesNotContain("\"" + old + "\"");
        long copied = site.database().records("article").get(target).stream()
                .filter(user -> user != 4500)
                .findAny()
                .orElseThrow();
        List.of(copied, 4500L).forEach(user -> service.unlike("article", target, user));

        turn.giveUp();

        until("the job to end", () -> service.bean(JobTable.class).jobs().isEmpty());
        assertThat(service.like("article", old, 9999).get("count").longValue()).isEqualTo(4499);
        site.assertEverywhere(service, "article", target, 4499);
        assertThat(site.database().records("article")).doesNotContainKey(old);
    }

    @Test
    void anItemWithNoLikeAndNoRuleGoesAndItsVersionsStillRise() {
        var pages = new TextHttp(service, "page");
        List.of("/gone", "/liked", "/ruled")
                .forEach(page -> pages.setByBody(page, "7", true).ok());
        service.service()
                .sendJson("PUT", "/api/v1/items/page/-?bizId=%2Fruled", "{}")
                .ok();
        List.of("/gone", "/ruled")
                .forEach(page -> pages.setByBody(page, "7", false).ok());
        service.flush();
        Leftovers leftovers = service.bean(Leftovers.class);
        leftovers.clear(Instant.now());
        assertThat(site.database().itemNames("page").values()).contains("/gone");

        leftovers.clear(Instant.now().plus(Duration.ofMinutes(11)));

        assertThat(site.database().itemNames("page").values())
                .contains("/liked", "/ruled")
                .doesNotContain("/gone");
        assertThat(site.deployment.database().itemNames("page").keySet())
                .containsAll(site.deployment.database().counts("page").keySet());
        pages.setByBody("/gone", "8", true).ok();
        service.flush();
        eventually(() -> assertThat(site.events
                        .newest("page")
                        .get("/gone")
                        .get("likedTimes")
                        .longValue())
                .isEqualTo(1));
    }

    private BizType article() {
        return service.bean(BizTypes.class).named("article");
    }

    private Id idOf(long item) {
        return service.bean(IdReader.class).item(article(), "bizId", Long.toString(item));
    }

    private Http.Reply mergePages(String from, String into) {
        return other.service()
                .sendJson(
                        "POST",
                        "/api/v1/likes/page/-/merge?bizId=" + TextHttp.encode(from),
                        "{\"into\":\"" + into + "\"}");
    }

    private void importLikes(long item, int users) {
        service.importCsv(
                        "article",
                        LongStream.rangeClosed(1, users)
                                .mapToObj(user -> item + "," + user)
                                .collect(joining("\n", "biz_id,user_id\n", "\n")))
                .ok();
    }
}
