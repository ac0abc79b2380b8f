package dev.likes.service.http.access;

import static dev.likes.service.Site.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CallersTest {

    /** The status for: anonymous, JWT, gateway with a user, gateway alone, service with a user, service alone, operator. */
    private static final String ROUTES = """
            PUT    /api/v1/likes/article/1              401 200 200 401 200 401 401
            DELETE /api/v1/likes/article/1              401 200 200 401 200 401 401
            GET    /api/v1/likes/article?bizIds=1       200 200 200 200 200 200 200
            POST   /api/v1/likes/article/query          200 200 200 200 200 200 200
            POST   /likes                               401 200 200 401 200 401 401
            GET    /likes/list?bizIds=1                 401 200 200 401 200 401 401
            PUT    /api/v1/likes/order/1                401 403 403 401 200 401 401
            DELETE /api/v1/likes/order/1                401 403 403 401 200 401 401
            GET    /api/v1/likes/order?bizIds=1         401 403 403 401 200 200 200
            POST   /api/v1/likes/order/query            401 403 403 401 200 200 200
            GET    /likes/list?bizIds=1&bizType=order   401 403 403 401 200 401 401
            GET    /api/v1/me/likes/article             401 200 200 401 200 401 401
            GET    /api/v1/me/likes/order               401 403 403 401 200 401 401
            GET    /api/v1/likes/article/1/users        401 403 403 401 200 200 200
            GET    /api/v1/likes/comment/1/users        200 200 200 200 200 200 200
            GET    /api/v1/rankings/article             200 200 200 200 200 200 200
            GET    /api/v1/rankings/order               401 403 403 401 200 200 200
            DELETE /api/v1/users/7/likes?since=2020-01-01 401 403 403 401 200 200 200
            DELETE /api/v1/likes/article/1/users        401 403 403 401 400 200 200
            GET    /api/v1/items/article/1              401 403 403 401 200 200 200
            GET    /api/v1/users/7/likes                401 403 403 401 200 200 200
            GET    /api/v1/users/7/received             401 403 403 401 200 200 200
            PUT    /api/v1/users/8/block                401 403 403 401 200 200 200
            DELETE /api/v1/users/8/block                401 403 403 401 200 200 200
            GET    /admin/v1/export/article/items       401 403 403 401 403 403 200
            GET    /admin/v1/export/users/blocked       401 403 403 401 403 403 200
            GET    /admin/v1/users/7/likes/article      401 403 403 401 403 403 200
            POST   /admin/v1/verify/article             401 403 403 401 403 403 200
            POST   /admin/v1/import/article             401 403 403 401 403 403 200
            GET    /admin/v1/export/article             401 403 403 401 403 403 200
            POST   /admin/v1/flush                      401 403 403 401 403 403 200
            GET    /admin/v1/status                     401 403 403 401 403 403 200
            POST   /admin/v1/republish/article          401 403 403 401 403 403 200
            GET    /actuator/prometheus                 401 403 403 401 403 403 200
            """;

    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.types.order.access=services", "likes.types.comment.public-likers=true");
    private final Http anonymous = service.anonymous();
    private final Http gateway = anonymous.with("X-Service-Token", Deployment.GATEWAY_TOKEN);

    Stream<String> routes() {
        return ROUTES.lines();
    }

    @ParameterizedTest
    @MethodSource("routes")
    void eachKindOfCallerMayDoItsShareAndNoMore(String route) {
        List<Http> callers = List.of(
                anonymous,
                bearer(Deployment.jwtOf(7)),
                gateway.with("X-User-Id", 7),
                gateway,
                service.as(7),
                service.service(),
                service.operator());
        assertThat(callers.stream()
                        .map(caller -> Integer.toString(call(caller, route).status()))
                        .collect(joining(" ")))
                .isEqualTo(route.split(" +", 3)[2]);
    }

    @ParameterizedTest
    @MethodSource("routes")
    void badCredentialsAreNeverTakenForNone(String route) {
        Date tomorrow = Date.from(Instant.now().plusSeconds(86_400));
        JWTClaimsSet good =
                new JWTClaimsSet.Builder().subject("7").expirationTime(tomorrow).build();
        List<Http> callers = List.of(
                signed(new JWTClaimsSet.Builder(good)
                        .expirationTime(Date.from(Instant.now().minusSeconds(2)))),
                signed(new JWTClaimsSet.Builder(good).expirationTime(null)),
                signed(new JWTClaimsSet.Builder(good).notBeforeTime(tomorrow)),
                signed(new JWTClaimsSet.Builder(good).subject("alice")),
                bearer(new PlainJWT(good).serialize()),
                bearer(Deployment.jwt("another-secret-another-secret-another", good)),
                bearer("nonsense"),
                anonymous.with("Authorization", "Basic dXNlcjpwYXNz"),
                anonymous.with("X-User-Id", 7),
                anonymous.with("X-Service-Token", Deployment.ADMIN_TOKEN).with("X-User-Id", 7),
                anonymous.with("X-Service-Token", ""),
                anonymous.with("X-Admin-Token", Deployment.SERVICE_TOKEN));
        callers.forEach(caller -> assertProblem(call(caller, route), 401, "bad-credentials"));
    }

    @Test
    void aServiceTokenOutranksAuthorization() {
        service.as(8)
                .with("Authorization", "Bearer nonsense")
                .send("PUT", "/api/v1/likes/article/5")
                .ok();
        assertThat(service.status("article", 5, 8).liked()).isTrue();
        assertProblem(
                service.service().with("X-User-Id", "bob").get("/api/v1/likes/article"),
                400,
                "invalid-id",
                "X-User-Id");
    }

    @Test
    void aUsersListLeavesOutTypesThatOnlyServicesMayRead() {
        service.like("order", 77, 9);
        assertThat(bearer(Deployment.jwtOf(9)).get("/likes/list?bizIds=77").text())
                .isEqualTo("[]");
        assertThat(service.as(9).get("/likes/list?bizIds=77").text()).isEqualTo("[\"77\"]");
        assertProblem(
                bearer(Deployment.jwtOf(9))
                        .sendJson("POST", "/likes", "{\"bizId\":78,\"bizType\":\"order\",\"liked\":true}"),
                403,
                "forbidden");
    }

    @Test
    void onlyTheMetricsTakeTheAdminTokenAsABearerToken() {
        assertThat(bearer(Deployment.ADMIN_TOKEN).get("/actuator/prometheus").status())
                .isEqualTo(200);
        assertProblem(bearer(Deployment.ADMIN_TOKEN).get("/admin/v1/status"), 401, "bad-credentials");
    }

    @Test
    void aTrustedHeaderMakesEveryCallerTheGateway() {
        try (var trusting = site.start(
                "likes.auth.trust-user-header=true",
                "likes.auth.user-header=user-info",
                "likes.auth.jwt.secret",
                "likes.types.order.access=services")) {
            Http user = trusting.anonymous().with("user-info", 11).with("Authorization", "Bearer not-for-us");
            assertThat(user.send("PUT", "/api/v1/likes/article/6")
                            .ok()
                            .get("changed")
                            .booleanValue())
                    .isTrue();
            assertProblem(user.send("PUT", "/api/v1/likes/order/6"), 403, "forbidden");
            assertProblem(trusting.anonymous().send("PUT", "/api/v1/likes/article/6"), 401, "unauthenticated");
        }
    }

    @Test
    void aKeySetIsCheckedWithItsIssuerAndAudience() throws Exception {
        RSAKey key = new RSAKeyGenerator(2048).keyID("k1").generate();
        HttpServer keys = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        keys.createContext("/", exchange -> {
            byte[] body = new JWKSet(key.toPublicJWK()).toString().getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        keys.start();
        try (var withKeys = site.start(
                "likes.auth.jwt.secret",
                "likes.auth.jwt.jwk-set-uri=http://127.0.0.1:"
                        + keys.getAddress().getPort() + "/keys",
                "likes.auth.jwt.issuer=login",
                "likes.auth.jwt.audience=likes",
                "likes.auth.jwt.user-claim=uid")) {
            assertThat(likeWith(withKeys, key, "login", "likes")
                            .ok()
                            .get("changed")
                            .booleanValue())
                    .isTrue();
            assertThat(withKeys.status("article", 8, 9007199254740993L).liked()).isTrue();
            assertProblem(likeWith(withKeys, key, "other", "likes"), 401, "bad-credentials", "iss");
            assertProblem(likeWith(withKeys, key, "login", "other"), 401, "bad-credentials", "aud");
            assertProblem(
                    likeWith(withKeys, new RSAKeyGenerator(2048).keyID("k1").generate(), "login", "likes"),
                    401,
                    "bad-credentials");
        } finally {
            keys.stop(0);
        }
    }

    private static Http.Reply likeWith(Instance instance, RSAKey key, String issuer, String audience)
            throws JOSEException {
        var jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(),
                new JWTClaimsSet.Builder()
                        .claim("uid", 9007199254740993L)
                        .issuer(issuer)
                        .audience(audience)
                        .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                        .build());
        jwt.sign(new RSASSASigner(key));
        return instance.anonymous()
                .with("Authorization", "Bearer " + jwt.serialize())
                .send("PUT", "/api/v1/likes/article/8");
    }

    private static Http.Reply call(Http caller, String route) {
        String[] parts = route.split(" +", 3);
        if (parts[1].contains("/import/")) {
            return caller.with("Content-Type", "text/csv")
                    .send("POST", parts[1], HttpRequest.BodyPublishers.ofString("biz_id,user_id\n"));
        }
        if (parts[0].equals("POST") && !parts[1].startsWith("/admin")) {
            String like = "{\"bizId\":1,\"bizType\":\"article\",\"liked\":true}";
            return caller.sendJson("POST", parts[1], parts[1].endsWith("/query") ? "{\"bizIds\":[1]}" : like);
        }
        return caller.send(parts[0], parts[1]);
    }

    private Http signed(JWTClaimsSet.Builder claims) {
        return bearer(Deployment.jwt(Deployment.JWT_SECRET, claims.build()));
    }

    private Http bearer(String token) {
        return anonymous.with("Authorization", "Bearer " + token);
    }
}
