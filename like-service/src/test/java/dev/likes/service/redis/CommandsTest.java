package dev.likes.service.redis;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CommandsTest {
    @Test
    void theProbeAsksAboutEveryCommandThatAScriptSends() {
        Pattern command = Pattern.compile("call\\((?:liked and )?'([A-Z]+)'");
        Set<String> sent = Script.all(null).values().stream()
                .flatMap(lua -> command.matcher(lua.text()).results())
                .map(match -> match.group(1))
                .collect(toSet());

        assertThat(sent).contains("SADD", "INFO");
        assertThat(sent).filteredOn(name -> !name.equals("INFO")).isSubsetOf(Commands.all());
    }
}
