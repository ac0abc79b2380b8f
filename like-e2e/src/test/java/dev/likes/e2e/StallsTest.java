package dev.likes.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** 4,000 stalled connections, against an instance with a heap of 256 MB. It measures time, so it needs idle cores. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StallsTest {

    private static final int CONNECTIONS = 4000;

    /** Thousands in one burst would measure how many requests a second the cores can serve, stalled or not. {@code -Dtest.burst=4000} tries that. */
    private static final int AT_A_TIME = Integer.getInteger("test.burst", 50);

    private static final String QUERY =
            "POST /api/v1/likes/article/query HTTP/1.1\r\nHost: likes\r\nContent-Type: application/json\r\n";

    @AutoClose
    private final Application service = new Deployment().launch(List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"));

    private final LikeHttp likes = new LikeHttp(service.url());

    /** Where a client stops. */
    enum Stall {
        IN_HEADERS(QUERY + "Cookie: a"),
        IN_A_SMALL_BODY(QUERY + "Content-Length: 500\r\n\r\n{\"biz"),
        IN_A_LARGE_BODY(QUERY + "Content-Length: 131072\r\n\r\n" + " ".repeat(120_000)),
        IN_A_REFUSED_BODY(QUERY + "Content-Length: 500000\r\n\r\n{\"biz"),
        IN_READING_A_REPLY("GET /swagger-ui/swagger-ui-bundle.js HTTP/1.1\r\nHost: likes\r\n\r\n");

        private final String sent;

        Stall(String sent) {
            this.sent = sent;
        }
    }

    @BeforeAll
    void warmUp() {
        likes.likeAll("article", 1, 1, 2000);
        likes.anonymous().get("/swagger-ui/swagger-ui-bundle.js");
        timeRequestsUntil(passed(Duration.ofSeconds(3)));
    }

    @ParameterizedTest
    @EnumSource
    void stalledConnectionsDelayNoOtherRequestByASecond(Stall stall) throws IOException {
        List<Socket> sockets = new ArrayList<>();
        try {
            var opening = new LongSummaryStatistics();
            while (sockets.size() < CONNECTIONS) {
                open(stall, sockets);
                opening.combine(timeRequestsUntil(() -> true));
                assertThat(opening.getMax()).as("with %d open", sockets.size()).isLessThan(1000);
            }
            LongSummaryStatistics open = timeRequestsUntil(passed(Duration.ofSeconds(5)));
            System.out.printf(
                    "%s: the slowest of %d requests took %d ms while they opened, and of %d afterwards %d ms%n",
                    stall, opening.getCount(), opening.getMax(), open.getCount(), open.getMax());
            assertThat(open.getMax()).isLessThan(1000);
            assertThat(service.output()).doesNotContain("ERROR", "\tat ");
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    @Test
    void aBodyThatNeverComesGets408() throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            socket.setSoTimeout(50_000);
            socket.getOutputStream().write(Stall.IN_A_SMALL_BODY.sent.getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 408")
                    .contains("30 s");
        }
    }

    private void open(Stall stall, List<Socket> sockets) throws IOException {
        for (int i = 0; i < AT_A_TIME; i++) {
            var socket = new Socket();
            sockets.add(socket);
            socket.setReceiveBufferSize(4096);
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), service.port()));
            socket.getOutputStream().write(stall.sent.getBytes(UTF_8));
        }
    }

    /** The milliseconds of a like, a query and a liveness probe on a new connection, again and again. */
    private LongSummaryStatistics timeRequestsUntil(BooleanSupplier done) {
        var millis = new LongSummaryStatistics();
        List<Runnable> requests = List.of(
                () -> likes.like("article", 1, 1),
                () -> assertThat(likes.count("article", 1)).isEqualTo(2000),
                () -> assertThat(Waiting.unchecked(this::liveness)).contains("UP"));
        do {
            for (Runnable request : requests) {
                long start = System.nanoTime();
                request.run();
                millis.accept(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
            }
        } while (!done.getAsBoolean());
        return millis;
    }

    private String liveness() throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write("GET /actuator/health/liveness HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static BooleanSupplier passed(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        return () -> System.nanoTime() - end >= 0;
    }
}
