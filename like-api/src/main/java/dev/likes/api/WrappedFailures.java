package dev.likes.api;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.HttpRetryException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/**
 * Under Spring Cloud a call also passes discovery, the load balancer and perhaps a circuit breaker. Each throws
 * exceptions of its own, or wraps ours. This makes a {@link LikeServiceException} of them all.
 */
final class WrappedFailures {

    private WrappedFailures() {}

    static <T> T unwrapping(Class<T> routes, T feign, URI url) {
        return routes.cast(Proxy.newProxyInstance(
                routes.getClassLoader(), new Class<?>[] {routes}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(feign, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getTargetException() instanceof Exception failure
                                ? unwrap(failure, url)
                                : thrown.getTargetException();
                    }
                }));
    }

    private static LikeServiceException unwrap(Exception failure, URI url) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null && !causes.contains(cause); cause = cause.getCause()) {
            if (cause instanceof LikeServiceException ours) {
                return ours;
            }
            // Spring Cloud's default client streams a body, and HttpURLConnection then drops a 401's reply.
            if (cause instanceof HttpRetryException refused && refused.responseCode() == 401) {
                return new LikeServiceException.AccessDenied(
                        401,
                        "unknown",
                        "HTTP 401 from " + url + "; check likes.client.token and likes.client.user-header");
            }
            causes.add(cause);
        }
        return LikeServiceException.Unavailable.noReply(
                url, causes.get(causes.size() - 1).toString(), failure);
    }
}
