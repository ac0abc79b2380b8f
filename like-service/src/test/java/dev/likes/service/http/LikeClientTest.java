package dev.likes.service.http;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.api.LikeClient;
import dev.likes.api.LikeClientSettings;
import dev.likes.api.LikePage;
import dev.likes.api.LikeResult;
import dev.likes.api.LikeServiceException;
import dev.likes.api.PageQuery;
import dev.likes.api.RankedItem;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** like-api's client against the real service. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LikeClientTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.rate-limit.writes-per-minute=40", "likes.types.clip.ranking-windows=24h,7d");
    private final LikeClient client =
            new LikeClient(LikeClientSettings.of(service.anonymous().baseUrl(), Deployment.SERVICE_TOKEN));

    @Test
    void aCustomizerChangesTheFeignClient() {
        List<String> paths = new ArrayList<>();
        var traced = new LikeClient(
                LikeClientSettings.of(service.anonymous().baseUrl(), Deployment.SERVICE_TOKEN),
                feign -> feign.requestInterceptor(request -> paths.add(request.path())));
        traced.counts("article", List.of(1L));
        assertThat(paths).containsExactly("/api/v1/likes/article/query");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1000, 2500})
    void anyNumberOfIdsGetsAnExactAnswer(int size) {
        long user = Site.newId();
        List<Long> ids = Site.newIds(size);
        List<Long> liked = IntStream.range(0, size)
                .filter(i -> i % 111 == 0 || i == size - 1)
                .mapToObj(ids::get)
                .toList();
        liked.forEach(id ->
                assertThat(client.like("article", id, user)).isEqualTo(new LikeResult("article", id, true, 1, true)));

        assertThat(client.liked("article", user, ids)).containsExactlyElementsOf(liked);
        Map<Long, Long> counts = client.counts("article", ids);
        assertThat(counts.keySet()).containsExactlyElementsOf(ids);
        counts.forEach((id, count) -> assertThat(count).isEqualTo(liked.contains(id) ? 1 : 0));
    }

    @Test
    void anUnlikeReportsTheNewState() {
        client.like("comment", 5, 1);
        assertThat(client.unlike("comment", 5, 1)).isEqualTo(new LikeResult("comment", 5, false, 0, true));
    }

    @Test
    void listsRankingAndRemovalAreOffered() {
        List.of(61L, 62L, 63L).forEach(item -> client.like("comment", item, 800));
        client.like("comment", 62, 801);
        LikePage first = client.likesOf("comment", 800, PageQuery.first(2));
        LikePage second = client.likesOf("comment", 800, PageQuery.first(2).after(first.next()));
        assertThat(Stream.concat(first.items().stream(), second.items().stream())
                        .map(LikePage.Like::bizId))
                .containsExactly(63L, 62L, 61L);
        assertThat(second.next()).isNull();
        assertThat(client.likersOf("comment", 62, PageQuery.first(20)).items())
                .extracting(LikePage.Like::userId)
                .containsExactly(801L, 800L);
        service.flush();
        assertThat(client.ranking("comment", 1)).containsExactly(new RankedItem(62, 2));
        assertThat(client.purgeItem("comment", 62)).isEqualTo(2);
        assertThat(client.eraseUser(800)).isEqualTo(2);
    }

    @Test
    void anyNumberOfItemsGetTheirNewestLikers() {
        List<Long> ids = Site.newIds(250);
        List<Long> users = Site.newIds(4);
        users.forEach(user -> client.like("article", ids.get(0), user));
        client.like("article", ids.get(249), users.get(0));

        Map<Long, List<Long>> likers = client.newestLikers("article", ids, 3);
        assertThat(likers.keySet()).containsExactlyElementsOf(ids);
        assertThat(likers.get(ids.get(0))).containsExactly(users.get(3), users.get(2), users.get(1));
        assertThat(likers.get(ids.get(100))).isEmpty();
        assertThat(likers.get(ids.get(249))).containsExactly(users.get(0));
        assertThat(List.of(0, 11))
                .allSatisfy(each -> assertThatThrownBy(() -> client.newestLikers("article", ids, each))
                        .isInstanceOf(LikeServiceException.InvalidRequest.class));
    }

    @Test
    void trendingCountsTheLikesOfItsWindow() {
        Instant threeDaysAgo = Instant.now().minus(Duration.ofDays(3));
        service.importCsv("clip", "biz_id,user_id,liked_at\n1,1," + threeDaysAgo + "\n1,2," + threeDaysAgo + "\n")
                .ok();
        client.like("clip", 2, 3);
        service.flush();
        eventually(() -> {
            assertThat(client.trending("clip", Duration.ofDays(1), 10)).containsExactly(new RankedItem(2, 1));
            assertThat(client.trending("clip", Duration.ofDays(7), 1)).containsExactly(new RankedItem(1, 2));
        });
        assertThatThrownBy(() -> client.trending("clip", Duration.ofHours(2), 10))
                .isInstanceOf(LikeServiceException.InvalidRequest.class);
    }

    @Test
    void errorsAreTypedExceptions() {
        assertThatThrownBy(() -> client.like("video", 1, 1))
                .isInstanceOf(LikeServiceException.UnknownBizType.class)
                .hasMessageContaining("video");
        assertThatThrownBy(() -> client.like("article", 0, 1)).isInstanceOf(LikeServiceException.InvalidRequest.class);
        var stranger = new LikeClient(LikeClientSettings.of(service.anonymous().baseUrl(), "not-the-service-token"));
        assertThatThrownBy(() -> stranger.counts("article", List.of(1L)))
                .isInstanceOfSatisfying(
                        LikeServiceException.AccessDenied.class,
                        denied -> assertThat(denied.code()).isEqualTo("bad-credentials"));
    }

    @Test
    void anotherUserHeaderThanTheServicesIsAnErrorThatNamesBothSettings() {
        Duration patience = Duration.ofSeconds(10);
        var mistaken = new LikeClient(new LikeClientSettings(
                URI.create(service.anonymous().baseUrl()),
                Deployment.SERVICE_TOKEN,
                "user-info",
                patience,
                patience,
                patience));
        assertThat(List.<Runnable>of(
                        () -> mistaken.liked("article", 1, List.of(1L)),
                        () -> mistaken.like("article", 1, 1),
                        () -> mistaken.likesOf("article", 1, PageQuery.first(1))))
                .allSatisfy(call -> assertThatThrownBy(call::run)
                        .isInstanceOf(LikeServiceException.AccessDenied.class)
                        .hasMessageContainingAll(
                                "user-info", "likes.client.user-header", "X-User-Id", "likes.auth.user-header"));
        assertThat(mistaken.counts("article", List.of(1L))).containsKey(1L);
    }

    @Test
    void aUserWhoWritesTooFastIsToldToWaitAndOthersAreNot() {
        assertThatThrownBy(() -> IntStream.range(0, 100).forEach(i -> client.like("article", 9, 900)))
                .isInstanceOfSatisfying(
                        LikeServiceException.RateLimited.class,
                        limited -> assertThat(limited.retryAfter()).isPositive())
                .hasMessageContaining("40");
        assertThat(client.like("article", 9, 901).count()).isEqualTo(2);
        assertThat(client.liked("article", 900, List.of(9L))).containsExactly(9L);
    }

    @Test
    void aSilentServiceIsAnExceptionAndNeverAnEmptyAnswer() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var impatient = new LikeClient(new LikeClientSettings(
                    URI.create("http://127.0.0.1:" + silent.getLocalPort()),
                    "token",
                    "X-User-Id",
                    Duration.ofSeconds(1),
                    Duration.ofMillis(200),
                    Duration.ofSeconds(1)));
            assertThatThrownBy(() -> impatient.liked("article", 1, List.of(1L)))
                    .isInstanceOf(LikeServiceException.Unavailable.class)
                    .hasRootCauseInstanceOf(SocketTimeoutException.class);
        }
    }
}
