package dev.likes.testkit;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** nginx on loopback, with one server block. */
public final class Nginx extends Server {

    private static final String VERSION = "1.31";

    private final String locations;

    Nginx(Path directory, String locations) {
        super(directory, Ports.free());
        this.locations = locations;
    }

    public String url() {
        return "http://" + Ports.HOST + ":" + port();
    }

    /** Without workers, which as root would run as a user that cannot enter the directory. */
    @Override
    Runner prepare() {
        String temporary = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(use -> use + "_temp_path " + use + ";")
                .collect(joining(" "));
        String settings = """
                user root; daemon off; master_process off; pid nginx.pid; events {}
                http { access_log off; %s server { listen %s:%s; %s } }
                """.formatted(temporary, Ports.HOST, port(), locations);
        Path file = Waiting.unchecked(() -> Files.writeString(directory().resolve("nginx.conf"), settings));
        return new Child(
                log(),
                command(
                        Conda.bin("nginx", VERSION).resolve("nginx"),
                        "-e stderr",
                        "-p",
                        directory().toString(),
                        "-c",
                        file.toString()),
                Map.of());
    }

    @Override
    void probe() throws IOException {
        new Socket(InetAddress.getLoopbackAddress(), port()).close();
    }
}
