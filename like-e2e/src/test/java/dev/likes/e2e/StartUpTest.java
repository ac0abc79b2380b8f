package dev.likes.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an operator reads when the jar starts. */
class StartUpTest {

    private final Deployment deployment = new Deployment();

    @Test
    void withNothingConfiguredNobodyCanWriteAndTheLogSaysWhatToAdd() {
        try (var service = deployment.launch(
                Application.QUICK,
                "likes.auth.service-tokens",
                "likes.auth.gateway-token",
                "likes.auth.admin-token",
                "likes.auth.jwt.secret",
                "likes.types.article.access",
                "likes.types.comment.access")) {
            assertThat(service.output()).contains("set likes.auth.service-tokens", "likes.types.article.access");
            for (Http caller : List.of(
                    service.http(),
                    service.http().with("X-User-Id", 1),
                    service.http().with("X-Service-Token", "").with("X-User-Id", 1),
                    service.http().with("Authorization", "Bearer " + Deployment.jwtOf(1)))) {
                assertThat(caller.send("PUT", "/api/v1/likes/article/1").status())
                        .isEqualTo(401);
            }
            assertThat(service.http()
                            .with("X-Admin-Token", "")
                            .post("/admin/v1/flush")
                            .status())
                    .isEqualTo(401);
        }
    }

    @Test
    void aWrongSettingEndsTheProcessWithItsNameAndNotItsSecret() {
        assertThatThrownBy(() -> deployment.launch(Application.QUICK, "likes.auth.admin-token=too-short"))
                .hasMessageContaining("likes.auth.admin-token must have 16 characters or more")
                .hasMessageNotContaining("too-short");
    }

    /** Not even root can make a file there. */
    @Test
    void aTemporaryFolderThatCannotBeWrittenIsNamed() {
        List<String> options = Stream.concat(Application.QUICK.stream(), Stream.of("-Djava.io.tmpdir=/proc"))
                .toList();
        assertThatThrownBy(() -> deployment.launch(options))
                .hasMessageContaining("cannot start: The temporary folder /proc");
    }
}
