package dev.likes.service.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.likes.service.runtime.settings.AuthSettings;
import java.security.Key;
import java.security.interfaces.EdECPublicKey;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** Builds the check of a JWT's signature, times, issuer and audience from the settings. */
final class TokenDecoders {

    private TokenDecoders() {}

    static JwtDecoder of(AuthSettings.JwtSettings settings, @Nullable KeySet keys, Clock clock) {
        NimbusJwtDecoder decoder = keys != null
                ? withKeySet(keys)
                : NimbusJwtDecoder.withSecretKey(
                                new SecretKeySpec(settings.secret().getBytes(UTF_8), "HmacSHA256"))
                        .build();
        var times = new JwtTimestampValidator();
        times.setClock(clock);
        List<OAuth2TokenValidator<Jwt>> validators = new ArrayList<>(List.of(times));
        if (!settings.issuer().isEmpty()) {
            validators.add(new JwtIssuerValidator(settings.issuer()));
        }
        String audience = settings.audience();
        if (!audience.isEmpty()) {
            validators.add(new JwtClaimValidator<Object>(
                    settings.audienceClaim(),
                    claim -> claim instanceof Collection<?> several
                            ? several.contains(audience)
                            : audience.equals(claim)));
        }
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(validators));
        return decoder;
    }

    private static NimbusJwtDecoder withKeySet(KeySet keys) {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSKeySelector((header, context) -> keys.keysFor(header));
        processor.setJWSVerifierFactory(new DefaultJWSVerifierFactory() {
            @Override
            public JWSVerifier createJWSVerifier(JWSHeader header, Key key) throws JOSEException {
                return key instanceof EdECPublicKey edwards
                        ? new EdDsaVerifier(edwards)
                        : super.createJWSVerifier(header, key);
            }
        });
        // Providers differ in their typ header, and the claims are the decoder's to check.
        processor.setJWSTypeVerifier((type, context) -> {});
        processor.setJWTClaimsSetVerifier((claims, context) -> {});
        return new NimbusJwtDecoder(processor);
    }
}
