package dev.likes.service.http;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spring Boot's {@code server.*} settings hold for the hot routes too. */
class ServerSettingsTest {

    private static final String PASSWORD = "password";

    @AutoClose
    private final Site site = new Site();

    @Test
    void tlsAContextPathAndCompressionWorkOverBothVersionsOfHttp(@TempDir Path directory) throws Exception {
        Path keys = directory.resolve("keys.p12");
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool")
                + " -genkeypair -keyalg EC -dname CN=likes.example -ext san=ip:127.0.0.1 -storepass " + PASSWORD
                + " -keystore";
        assertThat(new ProcessBuilder(Stream.concat(Stream.of(keytool.split(" ")), Stream.of(keys.toString()))
                                .toList())
                        .start()
                        .waitFor())
                .isZero();
        Instance service = site.start(
                "server.ssl.key-store=" + keys,
                "server.ssl.key-store-password=" + PASSWORD,
                "server.http2.enabled=true",
                "server.compression.enabled=true",
                "server.servlet.context-path=/l");
        String base = service.anonymous().baseUrl().replace("http:", "https:") + "/l/api/v1";
        String many = LongStream.rangeClosed(1, 200).mapToObj(Long::toString).collect(joining(","));

        for (HttpClient.Version version : HttpClient.Version.values()) {
            HttpClient client = HttpClient.newBuilder()
                    .sslContext(trusting(keys))
                    .version(version)
                    .build();
            var like = client.send(
                    as(base + "/likes/article/1")
                            .PUT(HttpRequest.BodyPublishers.noBody())
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(like.body()).contains("\"count\":1");
            assertThat(like.version()).isEqualTo(version);
            assertThat(client.send(as(base + "/me/likes/article").build(), HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("\"bizId\":\"1\"");

            var statuses = client.send(
                    as(base + "/likes/article?bizIds=" + many)
                            .header("Accept-Encoding", "gzip")
                            .build(),
                    HttpResponse.BodyHandlers.discarding());
            assertThat(statuses.headers().firstValue("Content-Encoding")).contains("gzip");
            try (Stream<String> events = client.send(
                            as(base + "/live/article?bizIds=1")
                                    .header("Accept-Encoding", "gzip")
                                    .build(),
                            HttpResponse.BodyHandlers.ofLines())
                    .body()) {
                assertThat(events.skip(1).findFirst().orElseThrow()).contains("\"count\":1");
            }
        }
    }

    private static HttpRequest.Builder as(String address) {
        return HttpRequest.newBuilder(URI.create(address)).header("Authorization", "Bearer " + Deployment.jwtOf(7));
    }

    private static SSLContext trusting(Path keys) throws Exception {
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()));
        var context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
