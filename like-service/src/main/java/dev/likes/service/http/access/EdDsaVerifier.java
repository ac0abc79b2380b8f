package dev.likes.service.http.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.impl.BaseJWSProvider;
import com.nimbusds.jose.crypto.impl.CriticalHeaderParamsDeferral;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.ByteUtils;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;

/** Checks EdDSA signatures with the JDK. Nimbus's own verifier would need another cryptography library. */
final class EdDsaVerifier extends BaseJWSProvider implements JWSVerifier {

    /** What precedes a raw public key in its X.509 form (RFC 8410). */
    private static final String ED25519_PREFIX = "302a300506032b6570032100";

    private static final String ED448_PREFIX = "3043300506032b6571033a00";

    private final PublicKey key;

    EdDsaVerifier(OctetKeyPair key) throws JOSEException {
        super(JWSAlgorithm.Family.ED);
        this.key = publicKeyOf(key);
    }

    private static PublicKey publicKeyOf(OctetKeyPair key) throws JOSEException {
        byte[] prefix = HexFormat.of().parseHex(key.getCurve().equals(Curve.Ed25519) ? ED25519_PREFIX : ED448_PREFIX);
        try {
            return KeyFactory.getInstance("EdDSA")
                    .generatePublic(new X509EncodedKeySpec(ByteUtils.concat(prefix, key.getDecodedX())));
        } catch (GeneralSecurityException malformed) {
            throw new JOSEException("The key set's EdDSA key is malformed", malformed);
        }
    }

    @Override
    public boolean verify(JWSHeader header, byte[] signed, Base64URL signature) throws JOSEException {
        try {
            Signature check = Signature.getInstance("EdDSA");
            check.initVerify(key);
            check.update(signed);
            return new CriticalHeaderParamsDeferral().headerPasses(header) && check.verify(signature.decode());
        } catch (GeneralSecurityException malformed) {
            throw new JOSEException("The signature is malformed", malformed);
        }
    }
}
