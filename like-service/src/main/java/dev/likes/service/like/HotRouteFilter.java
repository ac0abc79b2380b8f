package dev.likes.service.like;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.likes.service.access.Caller;
import dev.likes.service.access.Callers;
import dev.likes.service.access.CrossOrigins;
import dev.likes.service.web.RequestBodies;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Takes likes and statuses straight to their controllers, as Spring MVC's dispatch costs more CPU than a like does. A
 * request in any but the plainest form goes the usual way, to the same methods.
 */
@Component
@Order(CrossOrigins.ORDER + 1)
class HotRouteFilter extends HttpFilter {

    private static final Pattern ROUTE = Pattern.compile("/api/v1/likes/([\\w-]+)(?:/(?!\\.\\.?$)([\\w.~%-]+))?");

    private static final Pattern REACTION = Pattern.compile("reaction=([\\w-]+)");

    private final LikeController controller;
    private final StatusController statuses;
    private final Callers callers;
    private final JsonMapper json;
    private final HandlerExceptionResolver problems;

    HotRouteFilter(
            LikeController controller,
            StatusController statuses,
            Callers callers,
            JsonMapper json,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.controller = controller;
        this.statuses = statuses;
        this.callers = callers;
        this.json = json;
        this.problems = problems;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain usualWay)
            throws IOException, ServletException {
        Function<Caller, Object> route = routeOf(request);
        if (route == null) {
            usualWay.doFilter(request, response);
            return;
        }
        byte[] body;
        try {
            body = json.writeValueAsBytes(route.apply(callers.of(request, response)));
        } catch (RuntimeException failure) {
            if (problems.resolveException(request, response, null, failure) == null) {
                throw failure;
            }
            return;
        }
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private @Nullable Function<Caller, Object> routeOf(HttpServletRequest request) {
        Matcher path = ROUTE.matcher(
                request.getRequestURI().substring(request.getContextPath().length()));
        if (!path.matches()) {
            return null;
        }
        String bizType = path.group(1);
        String rest = path.group(2);
        String method = request.getMethod();
        if (method.equals("POST")) {
            return MediaType.APPLICATION_JSON_VALUE.equals(request.getContentType())
                    ? postOf(bizType, rest, request)
                    : null;
        }
        if (rest == null) {
            return method.equals("GET") ? caller -> statuses.status(caller, bizType, request) : null;
        }
        Matcher query = REACTION.matcher(requireNonNullElse(request.getQueryString(), ""));
        String reaction = query.matches() ? query.group(1) : null;
        if (RequestBodies.hasBody(request) || (reaction == null && request.getQueryString() != null)) {
            return null;
        }
        return switch (method) {
            case "PUT" -> caller -> controller.like(caller, bizType, UriUtils.decode(rest, UTF_8), reaction);
            case "DELETE" -> caller -> controller.unlike(caller, bizType, UriUtils.decode(rest, UTF_8), reaction);
            default -> null;
        };
    }

    private @Nullable Function<Caller, Object> postOf(
            String bizType, @Nullable String rest, HttpServletRequest request) {
        if (rest == null) {
            return request.getQueryString() == null
                    ? caller -> controller.set(caller, bizType, null, bodyOf(request, LikeController.LikeBody.class))
                    : null;
        }
        return rest.equals("query")
                ? caller ->
                        statuses.query(caller, bizType, bodyOf(request, StatusController.StatusQuery.class), request)
                : null;
    }

    /** It fails as Spring MVC's reading would, so that the reply is the same either way. */
    private <T> T bodyOf(HttpServletRequest request, Class<T> form) {
        try {
            T body = json.readValue(request.getInputStream(), form);
            if (body == null) {
                throw new HttpMessageNotReadableException("The body is null", new ServletServerHttpRequest(request));
            }
            return body;
        } catch (IOException | JacksonException unreadable) {
            throw new HttpMessageNotReadableException(
                    "The body cannot be read", unreadable, new ServletServerHttpRequest(request));
        }
    }
}
