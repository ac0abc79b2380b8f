package dev.likes.service.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.util.Base64URL;
import dev.likes.service.model.failure.Refusal;
import java.text.ParseException;
import java.util.List;

/** A JWT that has not been checked yet. Its payload is given out only once its signature has passed. */
final class SignedToken {
    /** A provider's tokens all have the same few headers, and parsing one costs as much as checking the signature. */
    private static final LoadingCache<String, JWSHeader> HEADERS =
            Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build(SignedToken::parseHeader);

    private final String[] parts;
    final JWSHeader header;

    SignedToken(String token) {
        this.parts = token.split("\\.", 4);
        if (parts.length != 3) {
            throw refusal("it does not have three parts");
        }
        this.header = HEADERS.get(parts[0]);
    }

    /** Refuses the token unless one of these accepts its signature. */
    byte[] payload(List<JWSVerifier> verifiers) {
        byte[] signed = (parts[0] + "." + parts[1]).getBytes(UTF_8);
        try {
            for (JWSVerifier verifier : verifiers) {
                if (verifier.verify(header, signed, new Base64URL(parts[2]))) {
                    return new Base64URL(parts[1]).decode();
                }
            }
        } catch (JOSEException malformed) {
            throw refusal("its signature cannot be checked");
        }
        throw refusal(verifiers.isEmpty() ? "no key fits its alg and kid" : "its signature is wrong");
    }

    static Refusal refusal(String reason) {
        return Callers.badCredentials("The JWT is not accepted: " + reason);
    }

    private static JWSHeader parseHeader(String encoded) {
        try {
            return JWSHeader.parse(new Base64URL(encoded));
        } catch (ParseException | RuntimeException malformed) {
            throw refusal("its header is not that of a signed token");
        }
    }
}
