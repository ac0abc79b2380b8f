package dev.likes.e2e;

import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Checkout;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar against its heap. */
class HeapTest {

    private final Deployment deployment = new Deployment();

    @Test
    void hugeQueriesFromStrangersAreRefusedAndTheInstanceGoesOn() {
        try (var service = deployment.launch(
                List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"), Deployment.NO_BROKER, "likes.types.page.ids=text")) {
            String empties = "{\"bizIds\":[" + "{},".repeat(340_000) + "{}]}";
            for (int round = 0; round < 3; round++) {
                assertThat(inParallel(32, 32, i -> query(service, empties)))
                        .contains(400)
                        .isSubsetOf(400, 429);
            }

            String longIds = IntStream.range(0, 500)
                    .mapToObj(i -> "\"" + i + "x".repeat(2040) + "\"")
                    .collect(joining(",", "{\"bizIds\":[", "]}"));
            assertThat(inParallel(190, 190, i -> query(service, longIds)))
                    .contains(200)
                    .isSubsetOf(200, 429, 503);
            assertThat(query(service, longIds)).isEqualTo(200);
            assertThat(service.output()).doesNotContain("OutOfMemory", "out of memory");
        }
    }

    @Test
    void strangersWhoStallLargeBodiesMakeRoomForOthers() throws IOException {
        try (var service = deployment.launch(
                List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"), Deployment.NO_BROKER, "likes.types.page.ids=text")) {
            String ids = IntStream.range(0, 500)
                    .mapToObj(i -> "\"" + i + "x".repeat(2040) + "\"")
                    .collect(joining(",", "{\"bizIds\":[", "]}"));
            String begun = "POST /api/v1/likes/page/query HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
                    + "Content-Length: " + (ids.length() + 1) + "\r\n\r\n" + ids;
            List<Socket> sockets = new ArrayList<>();
            try {
                while (sockets.size() < 40) {
                    sockets.add(new Socket(InetAddress.getLoopbackAddress(), service.port()));
                    try {
                        sockets.get(sockets.size() - 1).getOutputStream().write(begun.getBytes(UTF_8));
                    } catch (IOException refused) {
                        // There was no room for this one.
                    }
                }
                Waiting.pause(Duration.ofSeconds(1));
                assertThat(query(service, ids)).isEqualTo(200);
            } finally {
                for (Socket socket : sockets) {
                    socket.close();
                }
            }
        }
    }

    @Test
    void strangersWhoStallAfterThousandsOfHeadersAreDropped() throws IOException {
        try (var service = deployment.launch(Application.QUICK, Deployment.NO_BROKER)) {
            byte[] head = ("GET / HTTP/1.1\r\n" + "a:\r\n".repeat(4000)).getBytes(UTF_8);
            List<Socket> sockets = new ArrayList<>();
            try {
                while (sockets.size() < 3000) {
                    sockets.add(new Socket(InetAddress.getLoopbackAddress(), service.port()));
                }
                for (Socket socket : sockets) {
                    socket.getOutputStream().write(head);
                }
                sockets.get(0).setSoTimeout(20_000);
                assertThat(sockets.get(0).getInputStream().read()).isEqualTo(-1);
                new LikeHttp(service.url()).like("article", 1, 1);
            } finally {
                for (Socket socket : sockets) {
                    socket.close();
                }
            }
        }
    }

    /** With this setting an address can have ten million ids, and the future that they are read in catches the error. */
    @Test
    void anInstanceThatRunsOutOfMemoryExits() throws IOException {
        try (var service = deployment.launch(
                        Application.QUICK, Deployment.NO_BROKER, "server.max-http-request-header-size=30MB");
                var socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            service.http().get("/actuator/health/liveness").ok();
            String request =
                    "GET /api/v1/likes/article?bizIds=" + "1,".repeat(10_000_000) + " HTTP/1.1\r\nHost: x\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));

            until("the process to end", () -> !service.isAlive());
            assertThat(service.output()).contains("has run out of memory");
        }
    }

    @Test
    void theImagesHeapGivesWayToTheOperatorsOptions(@TempDir Path directory) throws IOException {
        String image = Files.readString(Checkout.path("deploy/Dockerfile"));
        String options = image.replaceFirst("(?s).*ENTRYPOINT \\[\"java\"(.*?)\"-jar\".*", "$1")
                .replaceAll("[\",]", " ");
        String variable = image.replaceFirst("(?s).*ENV JAVA_TOOL_OPTIONS=(\\S+).*", "$1");
        String heap = "java " + options
                + " -XX:+PrintFlagsFinal -version | awk '$2 == \"MaxHeapSize\" { print $4 / 1048576 }'";

        assertThat(new Shell(directory, Map.of("JAVA_TOOL_OPTIONS", "-Xmx768m")).succeed(heap))
                .isEqualTo("768\n");
        assertThat(new Shell(directory, Map.of("JAVA_TOOL_OPTIONS", variable)).succeed(heap))
                .isEqualTo("512\n");
    }

    private static int query(Application service, String body) {
        return service.http().sendJson("POST", "/api/v1/likes/page/query", body).status();
    }
}
