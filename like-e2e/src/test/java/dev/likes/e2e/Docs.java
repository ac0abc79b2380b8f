package dev.likes.e2e;

import dev.likes.testkit.Waiting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Takes examples out of the docs, so that a test runs just what a reader would. */
final class Docs {

    private Docs() {}

    /** The first fenced block of a page in that language that has this text. */
    static String block(String page, String language, String text) {
        String markdown =
                Waiting.unchecked(() -> Files.readString(Path.of(System.getProperty("likes.root"), "docs", page)));
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(markdown)
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .findFirst()
                .orElseThrow();
    }
}
