package dev.likes.demo;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Signs anyone in as anyone. That is for the demo alone: a real site gives out a token only after a real login. */
@RestController
class DemoSignIn {

    private final Settings settings;

    DemoSignIn(Settings settings) {
        this.settings = settings;
    }

    /**
     * @param jwtSecret like-service's {@code likes.auth.jwt.secret}
     * @param browserUrl like-service's address as a browser reaches it
     */
    @ConfigurationProperties("demo")
    record Settings(String jwtSecret, String browserUrl) {}

    record Session(@Nullable String token, String likeServiceUrl) {}

    @GetMapping("/api/session")
    Session session(@RequestHeader(name = ArticleController.USER, required = false) @Nullable Long user)
            throws JOSEException {
        return new Session(user == null ? null : tokenOf(user), settings.browserUrl());
    }

    private String tokenOf(long user) throws JOSEException {
        var jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(Long.toString(user))
                        .issueTime(Date.from(Instant.now()))
                        .expirationTime(Date.from(Instant.now().plus(Duration.ofDays(1))))
                        .build());
        jwt.sign(new MACSigner(settings.jwtSecret()));
        return jwt.serialize();
    }
}
