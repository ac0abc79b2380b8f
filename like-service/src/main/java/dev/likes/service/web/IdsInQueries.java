package dev.likes.service.web;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Lets {@code -} stand for an id in a path, with the id in the query parameter of that name. A proxy may decode a path,
 * merge its slashes and resolve its dots, and so name another item or route. It leaves the query alone.
 */
final class IdsInQueries implements HandlerInterceptor {

    static final Set<String> NAMES = Set.of("bizId", "userId");

    @Override
    @SuppressWarnings("unchecked") // as the attribute is documented
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> inPath) {
            Map<String, String> variables = new HashMap<>((Map<String, String>) inPath);
            NAMES.forEach(name ->
                    variables.computeIfPresent(name, (same, id) -> idOf(name, id, request.getParameterValues(name))));
            request.setAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE, variables);
        }
        return true;
    }

    private static String idOf(String name, String inPath, String @Nullable [] inQuery) {
        if (inQuery == null) {
            return inPath;
        }
        if (!inPath.equals("-") || inQuery.length > 1) {
            throw new Refusal(
                    Reason.INVALID_REQUEST,
                    name + " is given more than once; with it in the query, write - in the path");
        }
        return inQuery[0];
    }
}
