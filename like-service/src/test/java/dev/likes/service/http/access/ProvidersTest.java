package dev.likes.service.http.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.util.Base64URL;
import dev.likes.service.http.access.Provider.SigningKey;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.AuthSettings.JwtSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tokens in the shape that each provider gives them, checked with the settings of docs/sign-in.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProvidersTest {

    private static final String UUID = "f81d4fae-7dec-11d0-a765-00a0c91e6bf6";
    private static final String PLAIN = "{\"iss\":\"login\",\"aud\":\"likes\",\"sub\":\"7\",\"exp\":4102444800}";

    private final SigningKey rsa = SigningKey.generate("RSA", "rsa");
    private final SigningKey ec = SigningKey.generate("EC", "ec");
    private final SigningKey ed25519 = SigningKey.generate("Ed25519", "Ed25519");
    private final SigningKey ed448 = SigningKey.generate("Ed448", "Ed448");

    @AutoClose
    private final Provider provider = new Provider(rsa, ec, ed25519, ed448);

    /** {@code more} holds the claims other than iss, sub and exp. */
    record Shape(String name, String header, String issuer, String claim, String audience, String user, String more) {
        @Override
        public String toString() {
            return name;
        }
    }

    Stream<Shape> shapes() {
        String rs256 = "{'alg':'RS256','typ':'JWT','kid':'rsa'}";
        return Stream.of(
                new Shape(
                        "Auth0",
                        rs256,
                        "https://shop.eu.auth0.com/",
                        "aud",
                        "https://shop.example/likes",
                        "auth0|5f7c8ec7c33c6c004bbafe82",
                        "'aud':['https://shop.example/likes','https://shop.eu.auth0.com/userinfo'],'azp':'spa','scope':'openid'"),
                new Shape(
                        "Auth0 with RFC 9068",
                        "{'alg':'RS256','typ':'at+jwt','kid':'rsa'}",
                        "https://shop.eu.auth0.com/",
                        "aud",
                        "https://shop.example/likes",
                        "google-oauth2|1035",
                        "'aud':'https://shop.example/likes','client_id':'spa','jti':'73Wak'"),
                new Shape(
                        "Keycloak",
                        rs256,
                        "https://login.example/realms/shop",
                        "azp",
                        "shop-web",
                        UUID,
                        "'aud':'account','typ':'Bearer','azp':'shop-web','realm_access':{'roles':['user']}"),
                new Shape(
                        "Cognito",
                        "{'kid':'rsa','alg':'RS256'}",
                        "https://cognito-idp.us-east-1.amazonaws.com/us-east-1_abc",
                        "client_id",
                        "57cbishk4j24pabc",
                        UUID,
                        "'client_id':'57cbishk4j24pabc','token_use':'access','cognito:groups':['readers'],'version':2"),
                new Shape(
                        "Firebase",
                        rs256,
                        "https://securetoken.google.com/shop-1",
                        "aud",
                        "shop-1",
                        "kX9mP2vLq8RtY5wZ3nB7cD1fG4h2",
                        "'aud':'shop-1','auth_time':1700000000,'firebase':{'identities':{},'sign_in_provider':'password'}"),
                new Shape(
                        "Supabase",
                        "{'alg':'ES256','kid':'ec','typ':'JWT'}",
                        "https://abc.supabase.co/auth/v1",
                        "aud",
                        "authenticated",
                        UUID,
                        "'aud':'authenticated','role':'authenticated','phone':'','is_anonymous':false"),
                new Shape(
                        "Clerk",
                        "{'alg':'RS256','cat':'cl_B7d4PD111AAA','kid':'rsa','typ':'JWT'}",
                        "https://clerk.shop.example",
                        "azp",
                        "https://shop.example",
                        "user_2aBcDeFgHiJkLmNoP",
                        "'azp':'https://shop.example','nbf':1700000000,'sid':'sess_1','fva':[7,-1],'v':2"),
                new Shape(
                        "Entra ID",
                        "{'typ':'JWT','alg':'RS256','x5t':'kg2LYs2T0CTjIfj4rt6JIynen38','kid':'rsa'}",
                        "https://login.microsoftonline.com/" + UUID + "/v2.0",
                        "aud",
                        "6e74172b-be56",
                        "HKZpfaHyWadeOouYlitjrI-KffTm222X5rrV3xDqfKQ",
                        "'aud':'6e74172b-be56','nbf':1700000000,'scp':'like','ver':'2.0'"));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aProvidersTokenPassesAndOneForAnotherApplicationDoesNot(Shape shape) {
        String claims = "{'iss':'%s','sub':'%s','iat':1700000000,'exp':4102444800,%s}"
                .formatted(shape.issuer(), shape.user(), shape.more());
        String token = (shape.header().contains("ES256") ? ec : rsa)
                .sign(shape.header().replace('\'', '"'), claims.replace('\'', '"'));
        assertThat(decoder(shape.issuer(), shape.claim(), shape.audience()).apply(token))
                .isEqualTo(shape.user());
        assertThatThrownBy(
                        () -> decoder(shape.issuer(), shape.claim(), "another").apply(token))
                .hasMessageContaining(shape.claim());
        assertThatThrownBy(() ->
                        decoder(shape.issuer(), "absent", shape.audience()).apply(token))
                .hasMessageContaining("absent");
    }

    @ParameterizedTest
    @CsvSource({"EdDSA, Ed25519", "Ed25519, Ed25519", "EdDSA, Ed448", "Ed448, Ed448"})
    void anEdDsaTokenPassesOnlyAsItWasSigned(String algorithm, String curve) {
        SigningKey key = curve.equals("Ed448") ? ed448 : ed25519;
        String header = "{\"alg\":\"%s\",\"kid\":\"%s\"}".formatted(algorithm, curve);
        String token = key.sign(header, PLAIN);
        var decoder = decoder("login", "aud", "likes");
        assertThat(decoder.apply(token)).isEqualTo("7");
        assertThat(Stream.of(
                        token.replace(
                                Base64URL.encode(PLAIN).toString(),
                                Base64URL.encode(PLAIN.replace('7', '8')).toString()),
                        token.substring(0, token.length() - 8),
                        SigningKey.generate(curve, curve).sign(header, PLAIN),
                        key.sign(header.replace("}", ",\"crit\":[\"x\"],\"x\":1}"), PLAIN)))
                .allSatisfy(bad ->
                        assertThatThrownBy(() -> decoder.apply(bad)).hasMessageStartingWith("The JWT is not accepted"));
    }

    @Test
    void aKeySetTakesNoTokenThatIsUnsignedOrNamesASecret() {
        var decoder = decoder("login", "aud", "likes");
        assertThat(Stream.of(
                        Base64URL.encode("{\"alg\":\"none\"}") + "." + Base64URL.encode(PLAIN) + ".",
                        rsa.sign("{\"alg\":\"HS256\",\"kid\":\"rsa\"}", PLAIN)))
                .allSatisfy(bad ->
                        assertThatThrownBy(() -> decoder.apply(bad)).hasMessageStartingWith("The JWT is not accepted"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'iss':'login','aud':'likes','sub':'7'}",
                "{'iss':'login','aud':'likes','sub':'7','exp':1700000000}",
                "{'iss':'login','aud':'likes','sub':'7','exp':'4102444800'}",
                "{'iss':'login','aud':'likes','sub':'7','exp':-1e300}",
                "{'iss':'login','aud':'likes','sub':'7','exp':4102444800,'nbf':4102444000}",
                "{'iss':'login','aud':'likes','sub':'7','exp':4102444800,'nbf':'now'}",
                "{'iss':'login','aud':'likes','sub':'7','exp':4102444800,'iat':[1]}",
                "{'iss':'login','aud':'likes','sub':'7','exp':4102444800,'iat':1798214400000}",
                "{'iss':'login','aud':'likes','sub':'7','sub':'8','exp':4102444800}",
                "{'iss':'login','aud':{'for':'likes'},'sub':'7','exp':4102444800}",
                "{'iss':['login'],'aud':'likes','sub':'7','exp':4102444800}",
                "{'aud':'likes','sub':'7','exp':4102444800}",
                "['login']",
                "login",
                ""
            })
    void aSignedTokenIsRefusedForItsClaims(String claims) {
        String token = rsa.sign("{\"alg\":\"RS256\"}", claims.replace('\'', '"'));

        assertThatThrownBy(() -> decoder("login", "aud", "likes").apply(token))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith("The JWT");
    }

    @Test
    void timesMayHaveFractionsAndTheIssuersClockMayBeALittleAhead() {
        long soon = Instant.now().getEpochSecond() + 30;
        String claims = PLAIN.replace("4102444800", "4102444800.5,\"nbf\":" + soon);

        assertThat(decoder("login", "aud", "likes").apply(rsa.sign("{\"alg\":\"RS256\"}", claims)))
                .isEqualTo("7");
    }

    @Test
    void aTokenThatIsCutOffAnywhereIsRefused() {
        String token = ec.sign("{\"alg\":\"ES256\"}", PLAIN);
        var decoder = decoder("login", "aud", "likes");

        assertThat(decoder.apply(token)).isEqualTo("7");
        for (int length = 0; length < token.length(); length++) {
            String cut = token.substring(0, length);
            assertThatThrownBy(() -> decoder.apply(cut)).hasMessageStartingWith("The JWT is not accepted");
        }
    }

    /** From a token to its user. */
    private Function<String, String> decoder(String issuer, String audienceClaim, String audience) {
        var tokens = new UserTokens(
                new JwtSettings("", provider.address(), issuer, audience, audienceClaim, "sub"),
                new IdReader(new byte[32], IdKind.TEXT),
                Clock.systemUTC());
        return token -> Futures.await(tokens.userOf(token, Deadline.forOperation()))
                .id()
                .text();
    }
}
