package dev.likes.service;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DesignPageTest {
    @ParameterizedTest
    @ValueSource(strings = {"design.md", "design-reads.md"})
    void everyLinkFromTheDesignIntoTheCodeLeadsToAFile(String name) throws IOException {
        Path docs = Path.of(System.getProperty("likes.root"), "docs");
        String page = Files.readString(docs.resolve(name));
        Map<String, String> targets = Pattern.compile("(?m)^\\[(.+)]: (.+)$")
                .matcher(page)
                .results()
                .collect(toMap(link -> link.group(1), link -> link.group(2)));

        assertThat(Pattern.compile("`]\\[(.+?)]").matcher(page).results().map(link -> link.group(1)))
                .isNotEmpty()
                .isSubsetOf(targets.keySet());
        assertThat(targets.values())
                .allSatisfy(target -> assertThat(docs.resolve(target)).isRegularFile());
    }
}
