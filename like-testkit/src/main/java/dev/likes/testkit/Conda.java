package dev.likes.testkit;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** Installs servers from conda-forge into the user's cache directory, once. */
final class Conda {

    private static final Path CACHE = Path.of(
            requireNonNullElse(System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache"),
            "like-service");

    private Conda() {}

    /** The directory with that package's programs. */
    static Path bin(String name, String version) {
        return bin(CACHE, name, version);
    }

    /** The same for root, in a place that other users can read, as they cannot read root's home. */
    static Path binForEveryone(String name, String version) {
        return bin(Path.of("/var/cache/like-service"), name, version);
    }

    private static synchronized Path bin(Path cache, String name, String version) {
        Path prefix = cache.resolve(name + "-" + version);
        return Waiting.unchecked(() -> {
            Files.createDirectories(cache);
            try (var lock = FileChannel.open(
                    cache.resolve("install.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                Path marker = prefix.resolve(".installed");
                if (!Files.exists(marker)) {
                    install(name + "=" + version, prefix);
                    Files.createFile(marker);
                }
            }
            return prefix.resolve("bin");
        });
    }

    private static void install(String spec, Path prefix) throws IOException {
        if (!Child.isOnPath("micromamba")) {
            throw new IllegalStateException("Cannot run " + spec + " as a local process: micromamba is not on the PATH."
                    + " Install it (https://mamba.readthedocs.io), and try again.");
        }
        System.err.println("Installing " + spec + " from conda-forge into " + prefix + " (first use only)");
        FileSystemUtils.deleteRecursively(prefix);
        Child.run(
                prefix.resolveSibling("install.log"),
                List.of(
                        "micromamba",
                        "create",
                        "--yes",
                        "--prefix",
                        prefix.toString(),
                        "--override-channels",
                        "--channel",
                        "conda-forge",
                        spec));
    }
}
