package dev.likes.service.http.routes;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.http.access.Route;
import dev.likes.service.http.server.Exchange;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Finds the {@link Route} of a request to Spring MVC, and has its caller checked. One that the list lacks is for the operator alone. */
final class Gate implements HandlerInterceptor {

    @Override
    @SuppressWarnings("unchecked") // as the attribute is documented
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getDispatcherType() != DispatcherType.REQUEST) {
            return true;
        }
        Exchange exchange = Exchange.of(request);
        String template = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        Route route = Route.of(request.getMethod(), template);
        if (route != null) {
            exchange.admit(route, (Map<String, String>) requireNonNullElse(
                    request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE), Map.of()));
        } else if (exchange.path().startsWith("/admin/")
                || (handler instanceof HandlerMethod method
                        && method.getBeanType().getPackage().equals(Gate.class.getPackage()))) {
            exchange.caller().requireOperator();
        } else if (handler instanceof HandlerMethod) {
            exchange.trail().goesTo(template);
        }
        return true;
    }
}
