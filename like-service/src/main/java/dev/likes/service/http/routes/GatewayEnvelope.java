package dev.likes.service.http.routes;

import dev.likes.service.http.server.Problem;
import dev.likes.service.runtime.settings.LikeSettings;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/**
 * With {@code likes.gateway-envelope}, answers Tianji's portal as Tianji's services do: always HTTP 200, with the real
 * status in the body. Tianji's Feign clients call the same routes without the gateway's header, and get plain replies.
 */
@ControllerAdvice
class GatewayEnvelope implements ResponseBodyAdvice<Object> {

    private static final Set<String> ROUTES = Set.of("POST /likes", "GET /likes/list");

    private final boolean enabled;

    GatewayEnvelope(LikeSettings settings) {
        this.enabled = settings.gatewayEnvelope();
    }

    record Envelope(
            int code,
            String msg,
            @Nullable Object data,
            @Nullable String requestId) {}

    @Override
    public boolean supports(MethodParameter result, Class<? extends HttpMessageConverter<?>> converter) {
        return enabled;
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter result,
            MediaType contentType,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        if (!(request instanceof ServletServerHttpRequest servlet) || !isFromPortal(servlet.getServletRequest())) {
            return body;
        }
        String requestId = request.getHeaders().getFirst("requestId");
        if (body instanceof Problem problem) {
            response.setStatusCode(HttpStatus.OK);
            response.getHeaders().set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
            // A cache must not keep an error for its 200.
            response.getHeaders().setCacheControl("no-store");
            return new Envelope(problem.status(), problem.detail(), null, requestId);
        }
        return new Envelope(200, "OK", body, requestId);
    }

    private static boolean isFromPortal(HttpServletRequest request) {
        return "gateway".equals(request.getHeader("x-request-from"))
                && ROUTES.contains(request.getMethod() + " " + request.getServletPath());
    }
}
