package dev.likes.service.http;

import dev.likes.service.http.server.CrossOrigins;
import dev.likes.service.http.server.Exchange;
import dev.likes.service.http.server.Exchanges;
import dev.likes.service.http.server.Problems;
import dev.likes.service.http.server.Stalls;
import dev.likes.service.runtime.threads.Background;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/**
 * Every request's way in. It runs on the thread that reads the sockets, and never waits: it gathers the body, finds the
 * caller, and starts a hot route, which whoever completes its future answers. Any other request goes on to Spring MVC.
 */
final class FrontHandler extends Handler.Wrapper {

    /** An import reads its own body, which is too large to hold. Only the operator gets that far, two at a time. */
    private static final String IMPORTS = "/admin/v1/import/";

    private static final Pattern API = Pattern.compile("/(api|likes|admin|actuator)\\b.*");

    /** Reading a larger body's ids would hold up other connections. */
    private static final int SMALL_BODY = 16 * 1024;

    private final Exchanges exchanges;
    private final CrossOrigins origins;
    private final Shortcut hot;
    private final Problems problems;

    /** Pages are large, and anyone may ask for them, so they have threads of their own. */
    private final Executor pages = Background.pool("page", Stalls.MOST_THREADS + 4);

    /** Begins to answer, or returns null if the request is for Spring MVC. */
    interface Shortcut {
        @Nullable
        CompletableFuture<?> serve(Exchange exchange);
    }

    FrontHandler(Exchanges exchanges, CrossOrigins origins, Shortcut hot, Problems problems) {
        this.exchanges = exchanges;
        this.origins = origins;
        this.hot = hot;
        this.problems = problems;
    }

    @Override
    public Invocable.InvocationType getInvocationType() {
        return Invocable.InvocationType.NON_BLOCKING;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Exchange exchange = exchanges.begin(request, response, callback);
        var unused = CompletableFuture.completedFuture(exchange)
                .thenCompose(this::serve)
                .exceptionally(failure -> {
                    problems.answer(exchange, failure);
                    return null;
                });
        return true;
    }

    private CompletableFuture<?> serve(Exchange exchange) {
        if (origins.answers(exchange)) {
            return CompletableFuture.completedFuture(true);
        }
        return exchange.receive(!exchange.path().startsWith(IMPORTS)).thenCompose(received -> routeSoon(exchange));
    }

    private CompletableFuture<?> routeSoon(Exchange exchange) {
        Executor here = Runnable::run;
        return CompletableFuture.completedFuture(exchange)
                .thenComposeAsync(
                        this::route,
                        exchange.body().length > SMALL_BODY ? getServer().getThreadPool() : here);
    }

    private CompletableFuture<?> route(Exchange exchange) {
        CompletableFuture<?> answered = hot.serve(exchange);
        return answered != null
                ? answered
                : CompletableFuture.runAsync(
                        () -> exchange.passTo(getHandler()),
                        API.matcher(exchange.path()).matches() ? getServer().getThreadPool() : pages);
    }
}
