package dev.likes.service.http.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.AuthSettings;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Users without an account. A visitor is a random id in a JWT that the service signs itself, so nothing is stored until they like. */
@Component
public class Visitors {

    private static final String ID_START = "~visitor-";
    private static final Duration LIFETIME = Duration.ofDays(365);

    /** It tells a visitor's token from a user's. */
    private static final Base64URL HEADER = Base64URL.encode("{\"alg\":\"HS256\",\"kid\":\"like-service visitor\"}");

    private final boolean welcome;
    private final String secret;
    private final UserTokens tokens;
    private final Clock clock;

    Visitors(LikeSettings settings, IdReader ids, Clock clock) {
        this.welcome = settings.takesVisitors();
        this.secret = settings.auth().visitorSecret().isEmpty()
                ? ids.key()
                : settings.auth().visitorSecret();
        this.tokens = new UserTokens(new AuthSettings.JwtSettings(secret, "", "", "", "aud", "sub"), ids, clock);
        this.clock = clock;
    }

    public record Visitor(String userId, String token) {}

    public void requireWelcome() {
        if (!welcome) {
            throw new Refusal(Reason.NOT_FOUND, "No type takes visitors; likes.types.<name>.visitors lets one");
        }
    }

    public Visitor create() {
        String id = ID_START + UUID.randomUUID();
        Instant now = clock.instant();
        var claims = new JWTClaimsSet.Builder()
                .subject(id)
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(LIFETIME)));
        try {
            var jwt = new SignedJWT(JWSHeader.parse(HEADER), claims.build());
            jwt.sign(new MACSigner(secret));
            return new Visitor(id, jwt.serialize());
        } catch (JOSEException | ParseException e) {
            throw new IllegalStateException("The secret's length has been checked", e);
        }
    }

    static boolean isVisitor(Id user) {
        return user.name() != null && user.name().startsWith(ID_START);
    }

    static boolean isVisitorToken(String token) {
        return token.startsWith(HEADER + ".");
    }

    /** It fails unless the token is a visitor's. */
    CompletableFuture<UserTokens.Verified> verify(String token, Deadline deadline) {
        return tokens.userOf(token, deadline).thenApply(verified -> {
            if (!isVisitor(verified.id())) {
                throw Callers.badCredentials("The token is not a visitor's");
            }
            return verified;
        });
    }
}
