package dev.likes.service.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.http.server.Exchange;
import dev.likes.service.model.failure.Refusal;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * A route that changes anything refuses a parameter or a body that it does not declare. Ignoring a misspelled {@code dry-run}
 * would remove what the caller only meant to count. The JSON mapper does the same for a body's fields.
 *
 * <p>It also lets {@code -} stand for an id in a path, with the id in the query parameter of that name. A proxy may decode a
 * path, merge its slashes and resolve its dots, and so name another item or route. It leaves the query alone.
 */
public final class StrictRequests implements HandlerInterceptor {

    /** The ids that may come in the query. */
    public static final Set<String> IDS = Set.of("bizId", "userId");

    private static final int BYTES_SHOWN = 100;

    private final Map<Method, Declared> routes = new ConcurrentHashMap<>();

    /** What a route takes. */
    record Declared(List<String> parameters, boolean body) {

        void check(Exchange exchange) {
            if (!body && exchange.body().length > 0) {
                requireEmptyObject(
                        new String(exchange.body(), 0, Math.min(BYTES_SHOWN, exchange.body().length), UTF_8));
            }
            exchange.parameters().forEach((name, values) -> {
                if (!parameters.contains(name)) {
                    throw Refusal.invalid("This route has no parameter " + Refusal.quote(name) + "; it takes "
                            + (parameters.isEmpty() ? "none" : String.join(", ", parameters)));
                }
                if (values.size() > 1 || values.get(0).isBlank()) {
                    throw Refusal.invalid(name + (values.size() > 1 ? " is given more than once" : " has no value"));
                }
            });
        }
    }

    /** Tianji's clients cannot be changed, so their route is lenient. */
    @Override
    @SuppressWarnings("unchecked") // as the attribute is documented
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (!(handler instanceof HandlerMethod route) || request.getDispatcherType() != DispatcherType.REQUEST) {
            return true;
        }
        Exchange exchange = Exchange.of(request);
        if (Set.of("PUT", "POST", "DELETE").contains(request.getMethod())
                && route.getBeanType() != TianjiController.class) {
            routes.computeIfAbsent(route.getMethod(), StrictRequests::declaredBy)
                    .check(exchange);
        }
        if (request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> inPath) {
            Map<String, String> variables = new HashMap<>((Map<String, String>) inPath);
            IDS.forEach(name -> variables.computeIfPresent(name, (same, id) -> idOf(name, id, exchange)));
            request.setAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE, variables);
        }
        return true;
    }

    static String idOf(String name, String inPath, Exchange exchange) {
        List<String> inQuery = exchange.parameters().get(name);
        if (inQuery == null) {
            return inPath;
        }
        if (!inPath.equals("-") || inQuery.size() > 1) {
            throw Refusal.invalid(name + " is given more than once; with it in the query, write - in the path");
        }
        return inQuery.get(0);
    }

    /** Some HTTP clients cannot send a PUT or a POST without an empty object, which asks for nothing. */
    private static void requireEmptyObject(String body) {
        if (body.length() == BYTES_SHOWN || !body.matches("\\s*(\\{\\s*})?\\s*")) {
            throw Refusal.invalid(
                    "This route takes no body, but has " + Refusal.quote(body) + "; its options go in the query");
        }
    }

    /** What the OpenAPI page lists for the route. */
    private static Declared declaredBy(Method route) {
        Set<String> names = new TreeSet<>();
        AnnotatedElementUtils.findMergedRepeatableAnnotations(route, Parameter.class)
                .forEach(parameter -> names.add(parameter.name()));
        boolean body = false;
        for (var argument : route.getParameters()) {
            RequestParam query = AnnotatedElementUtils.findMergedAnnotation(argument, RequestParam.class);
            if (query != null) {
                names.add(query.name().isEmpty() ? argument.getName() : query.name());
            } else if (IDS.contains(argument.getName())) {
                names.add(argument.getName());
            }
            body |= argument.isAnnotationPresent(RequestBody.class);
        }
        return new Declared(List.copyOf(names), body);
    }
}
