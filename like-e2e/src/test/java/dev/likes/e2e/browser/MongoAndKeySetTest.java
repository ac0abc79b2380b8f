package dev.likes.e2e.browser;

import static dev.likes.e2e.browser.ButtonPage.button;
import static dev.likes.e2e.browser.ConsolePage.card;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Servers;
import dev.likes.testkit.Waiting;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The pages on the other store, with tokens from a provider's key set whose user is not the subject. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MongoAndKeySetTest {

    private final ECKey key = newKey();

    @AutoClose
    private final Site provider = new Site();

    @AutoClose
    private final Application service = new Deployment(Servers.shared().redis(), "mongodb")
            .launch(
                    Application.QUICK,
                    "likes.types.post.events=none",
                    "likes.types.clip.events=none",
                    "likes.cors.allowed-origins=*",
                    "likes.auth.jwt.secret",
                    "likes.auth.jwt.jwk-set-uri="
                            + provider.serve("/keys", "application/json", new JWKSet(key).toString()),
                    "likes.auth.jwt.issuer=" + provider.url(),
                    "likes.auth.jwt.audience=likes",
                    "likes.auth.jwt.user-claim=account");

    private final LikeHttp likes = new LikeHttp(service.url());

    @Test
    void theButtonLikesWithTheProvidersTokenAndWithNoOther() throws JOSEException {
        try (var tab = new ButtonPage()) {
            tab.show(service.url(), button("a", 1, "token=" + token(key, 41)));
            tab.click("a");
            tab.soon(() -> assertThat(likes.status("post", 1, 41).liked()).isTrue());
            tab.assertShows("a", true, "1");

            tab.page.evaluate("jwt => a.token = jwt", token(newKey(), 42));
            tab.click("a");
            tab.eventually(() -> assertThat(tab.page.evaluate("seen.at(-1)")).isEqualTo("like-sign-in-needed 1 click"));
            tab.assertShows("a", false, "1");
        }
    }

    @Test
    void usersWhoShareASubjectAreToldApart() throws JOSEException {
        try (var tab = new ButtonPage()) {
            tab.show(service.url(), button("a", 2, "token=" + token(key, 41)));
            var like = tab.hold("**/likes/post", () -> tab.click("a"));
            tab.page.evaluate("jwt => a.token = jwt", token(key, 42));
            like.abort();
            tab.soon(() -> assertThat(likes.count("post", 2)).isEqualTo(1));
            assertThat(likes.status("post", 2, 41).liked()).isTrue();
            assertThat(tab.shown("a")).startsWith("false");
        }
    }

    @Test
    void theConsoleImportsLooksUpVerifiesAndExports(@TempDir Path directory) {
        try (var tab = new ConsolePage()) {
            tab.signIn(service.url(), "clip");
            tab.choose(directory.resolve("likes.csv"), "biz_id,user_id\n7,1\n7,2\n");
            tab.press("import");
            tab.assertSays("#outcome", "Added2");
            tab.assertText(card("clip") + " tbody", "72");
            tab.lookUp("item", 7);
            tab.assertText("#found h3", "Likes of clip 7: 2");
            tab.press("verify");
            tab.assertSays("#outcome", "Stored items checked1", "Items that differ0");
            tab.press("republish");
            tab.assertSays("#outcome .problem", "events");
            assertThat(tab.export()).contains("\n7,1,", "\n7,2,");
        }
    }

    private String token(ECKey signer, long account) throws JOSEException {
        var jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256)
                        .keyID(signer.getKeyID())
                        .build(),
                new JWTClaimsSet.Builder()
                        .subject("everyone")
                        .claim("account", Long.toString(account))
                        .issuer(provider.url())
                        .audience("likes")
                        .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
                        .build());
        jwt.sign(new ECDSASigner(signer));
        return jwt.serialize();
    }

    private static ECKey newKey() {
        return Waiting.unchecked(
                () -> new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate());
    }
}
