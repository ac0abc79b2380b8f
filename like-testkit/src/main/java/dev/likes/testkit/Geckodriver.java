package dev.likes.testkit;

import java.nio.file.Path;
import java.util.Map;

/** The WebDriver server for Firefox. Both come from conda-forge. */
public final class Geckodriver extends Server {

    Geckodriver(Path directory) {
        super(directory, Ports.free());
    }

    public Http http() {
        return new Http("http://" + Ports.HOST + ":" + port());
    }

    @Override
    Runner prepare() {
        return new Child(
                log(),
                command(
                        Conda.bin("geckodriver", "0.37").resolve("geckodriver"),
                        "--host %s --port %d --websocket-port 0".formatted(Ports.HOST, port()),
                        "--binary",
                        Conda.bin("firefox", "157")
                                .resolve("FirefoxApp/firefox")
                                .toString()),
                Map.of("MOZ_HEADLESS", "1"));
    }

    @Override
    void probe() {
        http().get("/status").ok();
    }
}
