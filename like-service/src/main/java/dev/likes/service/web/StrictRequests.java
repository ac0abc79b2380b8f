package dev.likes.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * A route that changes anything refuses a parameter or a body that it does not declare. Ignoring a misspelled
 * {@code dry-run} would remove what the caller only meant to count. The JSON mapper does the same for a body's fields.
 */
final class StrictRequests implements HandlerInterceptor {

    /** Tianji's clients cannot be changed, and a query changes nothing. */
    private static final Set<String> LENIENT = Set.of("/likes", "/api/v1/likes/{bizType}/query");

    private static final int BYTES_SHOWN = 100;

    private final Map<Method, Declared> routes = new ConcurrentHashMap<>();

    private record Declared(Set<String> parameters, boolean body) {}

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (handler instanceof HandlerMethod route
                && Set.of("PUT", "POST", "DELETE").contains(request.getMethod())
                && !LENIENT.contains(
                        String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE)))) {
            Declared declared = routes.computeIfAbsent(route.getMethod(), StrictRequests::declaredBy);
            if (!declared.body()) {
                requireNoBody(request);
            }
            request.getParameterMap().forEach((name, values) -> check(name, values, declared.parameters()));
        }
        return true;
    }

    /** Some HTTP clients cannot send a PUT or a POST without an empty object, which asks for nothing. */
    private static void requireNoBody(HttpServletRequest request) throws IOException {
        String body = new String(request.getInputStream().readNBytes(BYTES_SHOWN), UTF_8);
        if (body.length() == BYTES_SHOWN || !body.matches("\\s*(\\{\\s*})?\\s*")) {
            throw invalid("This route takes no body, but has " + Refusal.quote(body) + "; its options go in the query");
        }
    }

    private static void check(String name, String[] values, Set<String> declared) {
        if (!declared.contains(name)) {
            throw invalid("This route has no parameter " + Refusal.quote(name) + "; it takes "
                    + (declared.isEmpty() ? "none" : String.join(", ", declared)));
        }
        if (values.length > 1) {
            throw invalid(name + " is given more than once");
        }
        if (values[0].isBlank()) {
            throw invalid(name + " has no value");
        }
    }

    /** What the OpenAPI page lists for the route. */
    private static Declared declaredBy(Method route) {
        Set<String> names = new TreeSet<>();
        AnnotatedElementUtils.findMergedRepeatableAnnotations(route, Parameter.class)
                .forEach(parameter -> names.add(parameter.name()));
        boolean body = requireNonNull(AnnotatedElementUtils.findMergedAnnotation(route, RequestMapping.class))
                        .consumes()
                        .length
                > 0;
        for (var argument : route.getParameters()) {
            RequestParam query = AnnotatedElementUtils.findMergedAnnotation(argument, RequestParam.class);
            if (query != null) {
                names.add(query.name().isEmpty() ? argument.getName() : query.name());
            } else if (IdsInQueries.NAMES.contains(argument.getName())) {
                names.add(argument.getName());
            }
            body |= argument.isAnnotationPresent(RequestBody.class);
        }
        return new Declared(names, body);
    }

    private static Refusal invalid(String detail) {
        return new Refusal(Reason.INVALID_REQUEST, detail);
    }
}
