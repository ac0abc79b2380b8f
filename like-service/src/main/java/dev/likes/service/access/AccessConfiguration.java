package dev.likes.service.access;

import static java.util.Objects.requireNonNull;

import dev.likes.service.settings.LikeSettings;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.CorsRegistry;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives controllers their {@link Caller}, keeps {@code /admin} for the operator, and lets the allowed origins in. */
@Configuration(proxyBeanMethods = false)
class AccessConfiguration implements WebMvcConfigurer, HandlerMethodArgumentResolver, HandlerInterceptor {

    private final Callers callers;
    private final LikeSettings settings;

    AccessConfiguration(Callers callers, LikeSettings settings) {
        this.callers = callers;
        this.settings = settings;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class;
    }

    @Override
    public Caller resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return callerOf(
                requireNonNull(request.getNativeRequest(HttpServletRequest.class)),
                requireNonNull(request.getNativeResponse(HttpServletResponse.class)));
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/admin/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        callerOf(request, response).requireOperator();
        return true;
    }

    @Override
    public void addCorsMappings(CorsRegistry registry) {
        String[] origins = settings.cors().allowedOrigins().toArray(String[]::new);
        if (origins.length > 0) {
            for (String routes : List.of("/api/**", "/likes/**")) {
                registry.addMapping(routes)
                        .allowedOrigins(origins)
                        .allowedMethods("GET", "PUT", "POST", "DELETE")
                        .exposedHeaders(HttpHeaders.RETRY_AFTER);
            }
        }
        registry.addMapping("/like-button.js").allowedMethods("GET");
    }

    private Caller callerOf(HttpServletRequest request, HttpServletResponse response) {
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        return callers.of(request);
    }
}
