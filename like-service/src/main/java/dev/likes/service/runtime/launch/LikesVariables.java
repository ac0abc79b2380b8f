package dev.likes.service.runtime.launch;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Reads the {@code LIKES_*} environment variables in Spring Boot's place, which would pass over a misspelled one, and could
 * not tell that {@code BLOG_POST} is the type {@code blog-post}.
 */
class LikesVariables implements EnvironmentPostProcessor {

    private static final String SYSTEM = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

    /** Those of scripts/likes, compose's .env and like-api, which often share a shell or a file with the service's. */
    private static final Pattern OTHER_PROGRAMS =
            Pattern.compile("LIKES_(URL|ADMIN_TOKEN|SERVICE_TOKEN|JWT_SECRET|(CLIENT|LISTENER)_.+)");

    /** With its value. Kubernetes sets these for each Service whose name starts with likes. */
    private static final Pattern LINK = Pattern.compile(
            ".*_(SERVICE_HOST=|SERVICE_PORT(_\\w+)?=|PORT_\\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?=|PORT=(tcp|udp|sctp)://).*");

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        MutablePropertySources sources = environment.getPropertySources();
        if (!(sources.get(SYSTEM) instanceof MapPropertySource system)) {
            return;
        }
        Map<String, Object> others = new HashMap<>(system.getSource());
        Map<String, Object> ours = new TreeMap<>(others);
        ours.keySet().removeIf(name -> !name.toUpperCase(Locale.ROOT).startsWith("LIKES_"));
        others.keySet().removeAll(ours.keySet());
        Set<String> placeholders = placeholdersIn(sources);
        sources.replace(SYSTEM, new SystemEnvironmentPropertySource(SYSTEM, others));

        var names = new VariableNames(setting -> keysOf(sources, setting));
        Map<String, Object> settings = new HashMap<>();
        List<String> unknown = new ArrayList<>();
        ours.forEach((name, value) -> {
            if (!LINK.matcher(name + "=" + value).matches()) {
                names.settingOf(name).ifPresentOrElse(setting -> settings.put(setting, value), () -> unknown.add(name));
            }
        });
        unknown.removeIf(name -> OTHER_PROGRAMS.matcher(name).matches() || placeholders.contains(name));
        if (!unknown.isEmpty()) {
            throw new FailureAnalyzedException(
                    "The environment variable " + String.join(" or ", unknown) + " names no setting",
                    "docs/settings.md has every setting. A type or webhook with - or _ in its name must be declared in a file or an argument");
        }
        sources.addBefore(SYSTEM, new MapPropertySource("LIKES_* variables", settings));
        sources.addAfter(SYSTEM, new PropertySource<>("LIKES_* variables in placeholders") {
            @Override
            public @Nullable Object getProperty(String name) {
                return ours.get(name);
            }
        });
    }

    private static Set<String> placeholdersIn(MutablePropertySources sources) {
        var placeholder = Pattern.compile("\\$\\{(\\w+)");
        return sources.stream()
                .flatMap(source -> source instanceof EnumerablePropertySource<?> listed
                        ? Stream.of(listed.getPropertyNames()).map(listed::getProperty)
                        : Stream.empty())
                .flatMap(value -> placeholder.matcher(String.valueOf(value)).results())
                .map(found -> found.group(1))
                .collect(toSet());
    }

    /** The names that files and arguments declare under a setting such as {@code likes.types}. */
    private static Set<String> keysOf(MutablePropertySources sources, String setting) {
        return new Binder(ConfigurationPropertySources.from(sources))
                .bind(setting, Bindable.mapOf(String.class, Object.class))
                .orElseGet(Map::of)
                .keySet();
    }
}
