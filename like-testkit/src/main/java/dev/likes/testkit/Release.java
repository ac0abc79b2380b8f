package dev.likes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A version in {@code releases.txt}. {@link Deployment#launch(Release, String...)} runs it. */
public record Release(String version) {

    /** Oldest first. */
    public static List<Release> all() {
        return Waiting.unchecked(() -> Files.readAllLines(Checkout.path("releases.txt"))).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> new Release(line.split(" ", 2)[0]))
                .toList();
    }

    /** The jar of like-service, business-demo or like-api. The first call on a machine builds it from git history. */
    public Path jarOf(String module) {
        return Waiting.unchecked(() -> {
            Process script = new ProcessBuilder(
                            Checkout.path("scripts/release-jars").toString(), version)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String directory = new String(script.getInputStream().readAllBytes(), UTF_8).strip();
            if (script.waitFor() != 0) {
                throw new IllegalStateException("scripts/release-jars " + version + " failed; its reason is above");
            }
            return Path.of(directory, module + ".jar");
        });
    }
}
