package dev.likes.service.runtime.launch;

import dev.likes.service.runtime.settings.LikeSettings;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;

/**
 * Finds the setting that an environment variable names, by walking {@link LikeSettings}. A hyphen in a name may be dropped,
 * or be an underscore.
 *
 * @param declared the names that are already under a map of settings, such as {@code likes.types}
 */
record VariableNames(Function<String, Set<String>> declared) {

    Optional<String> settingOf(String variable) {
        List<String> words = List.of(variable.toLowerCase(Locale.ROOT).split("_"));
        return below("likes", ResolvableType.forClass(LikeSettings.class), words.subList(1, words.size()))
                .findFirst();
    }

    private Stream<String> below(String setting, ResolvableType type, List<String> words) {
        if (type.toClass().isRecord()) {
            return Stream.of(type.toClass().getRecordComponents())
                    .flatMap(field ->
                            through(setting, dashed(field), ResolvableType.forType(field.getGenericType()), words));
        }
        if (type.toClass() == Map.class) {
            // A new name is one word, as COURSE_NOTE could be course-note or course_note.
            return Stream.concat(
                            declared.apply(setting).stream(), words.stream().limit(1))
                    .flatMap(name -> through(setting, name, type.getGeneric(1), words));
        }
        if (type.toClass() == List.class && words.size() == 1 && words.get(0).matches("\\d+")) {
            return Stream.of(setting + "[" + words.get(0) + "]");
        }
        return words.isEmpty() ? Stream.of(setting) : Stream.empty();
    }

    private Stream<String> through(String setting, String name, ResolvableType type, List<String> words) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
        return IntStream.rangeClosed(1, words.size())
                .filter(count -> String.join("", words.subList(0, count)).equals(plain))
                .boxed()
                .flatMap(count -> below(setting + "." + name, type, words.subList(count, words.size())));
    }

    private static String dashed(RecordComponent field) {
        return field.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }
}
