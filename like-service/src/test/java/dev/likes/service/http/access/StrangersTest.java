package dev.likes.service.http.access;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a caller without a service's token is shown. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StrangersTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.post.reactions=up,down",
            "likes.types.post.public-likers=true",
            "likes.types.mood.reactions=heart,clap",
            "likes.types.mood.public-likers=true",
            "likes.types.mood.public-reactions=clap",
            "likes.types.share.ids=text",
            "likes.types.share.ranking-windows=24h",
            "likes.types.file.ids=uuid",
            "likes.types.page.ids=text",
            "likes.types.page.public-rankings=true",
            "likes.types.aardvark.access=services",
            "likes.types.comment.public-rankings=false",
            "likes.auth.user-ids=text");

    @ParameterizedTest
    @CsvSource({
        "likes/post/1/users, true",
        "likes/post/1/users?reaction=down, false",
        "likes/post?bizIds=1&likers=3, true",
        "likes/mood/1/users?reaction=CLAP, true",
        "likes/mood/1/users, false",
        "likes/mood?bizIds=1&likers=3, false",
        "rankings/post?reaction=down, true",
        "rankings/share, false",
        "rankings/share?window=24h, false",
        "rankings/file, false",
        "rankings/comment, false",
        "rankings/page, true"
    })
    void usersAndIdsAreListedOnlyWhereTheTypeShowsThem(String route, boolean open) {
        String path = "/api/v1/" + route;
        assertThat(service.anonymous().get(path).status()).isEqualTo(open ? 200 : 401);
        assertThat(service.anonymous()
                        .with("Authorization", "Bearer " + Deployment.jwtOf(7))
                        .get(path)
                        .status())
                .isEqualTo(open ? 200 : 403);
        eventually(() -> service.service().get(path).ok());
    }

    @Test
    void theApiPageNamesNoTypeThatIsForServices() {
        assertThat(service.anonymous().get("/v3/api-docs").text())
                .contains("article")
                .doesNotContain("aardvark");
    }

    @Test
    void subjectsThatAreLongNumbersStayTwoUsers() throws JOSEException {
        withSubject("108512345678901234561").send("PUT", "/api/v1/likes/post/2").ok();
        withSubject("108512345678901234562").send("PUT", "/api/v1/likes/post/2").ok();
        assertThat(service.service().get("/api/v1/likes/post/2/users").ok().findValuesAsString("userId"))
                .containsExactlyInAnyOrder("108512345678901234561", "108512345678901234562");
        assertProblem(withSubject("1.085e20").send("PUT", "/api/v1/likes/post/2"), 401, "bad-credentials");
    }

    private Http withSubject(String json) throws JOSEException {
        var jwt = new JWSObject(
                new JWSHeader(JWSAlgorithm.HS256), new Payload("{\"exp\":4000000000,\"sub\":" + json + "}"));
        jwt.sign(new MACSigner(Deployment.JWT_SECRET));
        return service.anonymous().with("Authorization", "Bearer " + jwt.serialize());
    }
}
