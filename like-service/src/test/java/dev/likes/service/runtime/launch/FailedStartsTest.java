package dev.likes.service.runtime.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsServer;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Ports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A start that fails leaves one line, which names the cause and the cure. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FailedStartsTest {

    private static final String SECRET = "wrong-s3cret";

    private final Deployment deployment = new Deployment();
    private final String store = Deployment.storeUnderTest();
    private final String addressSetting = store.equals("mongodb") ? "spring.mongodb.uri" : "spring.datasource.url";
    private final String address = deployment.settings().get(addressSetting);

    /** Holds a port on which nothing listens. */
    @AutoClose
    private final Socket deaf = new Socket();

    @BeforeAll
    void takeAPort() throws IOException {
        deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    @Test
    @Behaviour
    @NeedsServer
    void aWrongPassword() {
        switch (store) {
            case "mysql" ->
                assertThat(failureWith("spring.datasource.password=" + SECRET))
                        .contains("Access denied", "spring.datasource.password");
            case "postgresql" ->
                assertThat(failureWith("spring.datasource.username=likes", "spring.datasource.password=" + SECRET))
                        .contains("password authentication failed", "spring.datasource.password");
            default ->
                assertThat(failureWith(addressSetting + "=" + address.replace("://", "://likes:" + SECRET + "@")))
                        .contains("password", addressSetting);
        }
    }

    @Test
    @Behaviour
    @NeedsServer
    void aStoreThatCannotBeReached() {
        assertThat(failureWith(addressSetting + "="
                        + address.replace(":" + deployment.store().port(), ":" + deaf.getLocalPort())))
                .contains("cannot be reached", "refused", addressSetting);
    }

    @Test
    @Behaviour
    @NeedsServer
    void anAddressOfAnotherKind() {
        assertThat(failureWith(addressSetting + "=" + address.replaceFirst(".*://", "sql://likes:" + SECRET + "@")))
                .contains(store.equals("mongodb") ? "mongodb://" : "jdbc:" + store + "://");
    }

    @Test
    void aMissingDatabase() {
        assertThat(failureWith(addressSetting + "=" + address.replace(deployment.keyPrefix(), "absent")))
                .contains("absent", "Create the database");
    }

    @Test
    void aSettingThatBreaksARule() {
        assertThat(failureWith("likes.auth.admin-token=" + SECRET))
                .contains("start: likes.auth.admin-token must have 16 characters or more");
    }

    @Test
    void aMisspelledSetting() {
        assertThat(failureWith("likes.auth.admin-tokn=" + SECRET)).contains("no setting likes.auth.admin-tokn");
    }

    @Test
    void aMisspelledEnvironmentVariable() {
        assertThat(failureWith("LIKES_TYPES_ORDER_ACESS=" + SECRET))
                .contains("LIKES_TYPES_ORDER_ACESS names no setting");
    }

    @Test
    void aWebhooksHostWithAnUnderscore() {
        assertThat(failureWith("LIKES_WEBHOOKS_SHOP_URL=http://shop_api:3000/" + SECRET))
                .contains("likes.webhooks.shop.url has an underscore");
    }

    @Test
    void aValueOfTheWrongKind() {
        assertThat(failureWith("likes.types.article.durability=sometimes"))
                .contains("likes.types.article.durability", "WRITE_THROUGH");
    }

    @Test
    void aPortThatIsTaken() {
        assertThat(failureWith(
                        "likes.xxl-job.admin-addresses=http://" + Ports.HOST + ":" + deaf.getLocalPort(),
                        "likes.xxl-job.access-token=scheduler-token-for-tests",
                        "likes.xxl-job.port=" + deployment.store().port()))
                .contains("already in use", "likes.xxl-job.port");
    }

    @Test
    void aFileThatIsNotYaml(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("application.yml"), "likes:\n\tpassword: " + SECRET + "\n");
        assertThat(failureWith("spring.config.additional-location=" + file)).contains("YAML", "line 2");
    }

    /** The one error in the log, which must hold no trace and no secret either. */
    private String failureWith(String... changes) {
        String output = outputOf(deployment.settings(changes));
        assertThat(output).doesNotContain("\tat ", SECRET, "APPLICATION FAILED");
        // Flyway warns at every start of a MySQL that is newer than itself.
        var alarming = output.lines()
                .filter(line -> line.matches(".*\\b(WARN|ERROR)\\b.*") && !line.contains("Flyway has been verified"))
                .toList();
        assertThat(alarming).singleElement().asString().contains("like-service cannot start: ");
        return alarming.get(0);
    }

    private static String outputOf(Map<String, String> settings) {
        PrintStream console = System.out;
        var output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            assertThatThrownBy(() -> Instance.start(settings).close());
        } finally {
            System.setOut(console);
            console.print(output.toString(UTF_8));
        }
        return output.toString(UTF_8);
    }
}
