package dev.likes.service;

import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.web.context.support.StandardServletEnvironment;

/** A like-service in this JVM, on a free loopback port. */
public final class Instance extends LikeHttp implements AutoCloseable {

    private final ConfigurableApplicationContext context;

    private final boolean owner;

    private Instance(ConfigurableApplicationContext context, boolean owner) {
        super("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"));
        this.context = context;
        this.owner = owner;
    }

    /** The settings whose names begin with {@code LIKES_} are its only environment variables. */
    public static Instance start(Map<String, String> settings) {
        Map<String, Object> variables = new HashMap<>(settings);
        variables.keySet().removeIf(name -> !name.startsWith("LIKES_"));
        var environment = new StandardServletEnvironment();
        String system = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(system, new SystemEnvironmentPropertySource(system, variables));
        Stream<String> arguments = settings.entrySet().stream()
                .filter(setting -> !variables.containsKey(setting.getKey()))
                .map(setting -> "--" + setting.getKey() + "=" + setting.getValue());
        var instance = new Instance(
                new SpringApplicationBuilder(LikeServiceApplication.class)
                        .environment(environment)
                        .registerShutdownHook(false)
                        .run(Stream.concat(Stream.of("--server.address=127.0.0.1", "--server.port=0"), arguments)
                                .toArray(String[]::new)),
                true);
        if (settings.keySet().stream().noneMatch(name -> name.matches("(server|management|springdoc)\\..*"))) {
            Http.CHECKS.put(instance.anonymous().baseUrl(), Contract.of(instance.anonymous())::check);
        }
        return instance;
    }

    /** The same instance once more. Closing the result leaves it running. */
    Instance again() {
        return new Instance(context, false);
    }

    boolean isRunning() {
        return context.isActive();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Http.Reply readiness() {
        return anonymous().get("/actuator/health/readiness");
    }

    /** The status's problems, each as its server and its detail. */
    public List<String> problems() {
        return report().get("problems")
                .valueStream()
                .map(problem -> problem.get("server").stringValue() + ": "
                        + problem.get("detail").stringValue())
                .toList();
    }

    @Override
    public void close() {
        if (owner) {
            Http.CHECKS.remove(anonymous().baseUrl());
            context.close();
        }
    }
}
