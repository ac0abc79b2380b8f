package dev.likes.service.http.access;

import static dev.likes.testkit.Waiting.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.util.Base64URL;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A stand-in for an identity provider: it signs tokens, and serves its key set on loopback. */
final class Provider implements AutoCloseable {

    final AtomicInteger fetches = new AtomicInteger();
    volatile int status = 200;
    volatile String body = "";

    /** A reply is held back until this completes. */
    volatile CompletableFuture<?> gate = CompletableFuture.completedFuture(true);

    private final HttpServer server =
            unchecked(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));

    /** A signing key, and its entry in a key set. */
    record SigningKey(KeyPair pair, String signature, JWK published) {

        /** Of the kind RSA, EC, Ed25519 or Ed448. */
        static SigningKey generate(String kind, String id) {
            var generator = unchecked(() -> KeyPairGenerator.getInstance(kind));
            if (kind.equals("RSA") || kind.equals("EC")) {
                generator.initialize(kind.equals("RSA") ? 2048 : 256);
            }
            KeyPair pair = generator.generateKeyPair();
            if (pair.getPublic() instanceof RSAPublicKey rsa) {
                return new SigningKey(
                        pair, "SHA256withRSA", new RSAKey.Builder(rsa).keyID(id).build());
            }
            if (pair.getPublic() instanceof ECPublicKey ec) {
                return new SigningKey(
                        pair,
                        "SHA256withECDSAinP1363Format",
                        new ECKey.Builder(Curve.P_256, ec).keyID(id).build());
            }
            byte[] x509 = pair.getPublic().getEncoded();
            Base64URL raw = Base64URL.encode(Arrays.copyOfRange(x509, 12, x509.length));
            return new SigningKey(
                    pair,
                    kind,
                    new OctetKeyPair.Builder(Curve.parse(kind), raw).keyID(id).build());
        }

        String sign(String header, String claims) {
            String signed = Base64URL.encode(header) + "." + Base64URL.encode(claims);
            return unchecked(() -> {
                Signature signer = Signature.getInstance(signature);
                signer.initSign(pair.getPrivate());
                signer.update(signed.getBytes(UTF_8));
                return signed + "." + Base64URL.encode(signer.sign());
            });
        }
    }

    Provider(SigningKey... keys) {
        publish(keys);
        server.createContext("/", exchange -> {
            fetches.incrementAndGet();
            gate.join();
            byte[] bytes = body.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
            exchange.close();
        });
        server.start();
    }

    void publish(SigningKey... keys) {
        body = new JWKSet(List.of(keys).stream().map(SigningKey::published).toList()).toString();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/keys";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
