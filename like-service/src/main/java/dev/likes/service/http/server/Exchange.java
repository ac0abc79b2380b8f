package dev.likes.service.http.server;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.feeds.live.Outlet;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.Route;
import dev.likes.service.model.Id;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/** One request and its reply. A route gets it with its whole body and its caller, so it never waits for the client. */
public final class Exchange {

    private static final String ATTRIBUTE = Exchange.class.getName();
    private static final int MOST_HEADERS = 100;

    private static final Pattern JSON = Pattern.compile("(?i)application/([\\w.-]+\\+)?json\\s*(;.*)?");

    final Request request;
    final Response response;
    private final Exchanges shared;
    private final Thread arrivedOn = Thread.currentThread();
    private final String path;
    private final BodyReader reader;
    private final Callback done;
    private final Trail trail;
    private Deadline deadline = Deadline.forRequest();
    private byte @Nullable [] body;
    private Map<String, List<String>> parameters = Map.of();
    private CompletableFuture<Caller> caller = new CompletableFuture<>();

    Exchange(Exchanges shared, Request request, Response response, Callback done) {
        this.shared = shared;
        this.request = request;
        this.response = response;
        this.reader = new BodyReader(request, shared.mostBodyBytes, shared.stalls);
        this.trail = new Trail(request.getMethod(), request.getBeginNanoTime());
        this.done = Callback.from(
                Invocable.InvocationType.NON_BLOCKING,
                () -> {
                    shared.meter.end(trail, this);
                    done.completeWith(reader.finish());
                },
                failure -> {
                    trail.failWith("broken-off");
                    shared.meter.end(trail, this);
                    reader.release();
                    done.failed(failure);
                });
        String whole = requireNonNullElse(request.getHttpURI().getPath(), "");
        this.path = whole.startsWith(shared.contextPath) ? whole.substring(shared.contextPath.length()) : "";
    }

    /** For a route of Spring MVC. */
    public static Exchange of(HttpServletRequest request) {
        return (Exchange) request.getAttribute(ATTRIBUTE);
    }

    /** Reads the query and, if asked to, the body, and finds the caller. */
    public CompletableFuture<?> receive(boolean withBody) {
        HttpFields headers = request.getHeaders();
        if (headers.size() > MOST_HEADERS) {
            throw Refusal.invalid("A request may have " + MOST_HEADERS + " headers at most");
        }
        String encoding = headers.get(HttpHeader.CONTENT_ENCODING);
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw new Refusal(
                    Reason.UNSUPPORTED_MEDIA_TYPE,
                    "Content-Encoding is " + Refusal.quote(encoding) + "; send the body uncompressed");
        }
        parameters = QueryStrings.parse(request.getHttpURI().getQuery());
        if (!withBody) {
            return identify();
        }

        return reader.read().thenCompose(bytes -> {
            body = bytes;
            deadline = Deadline.forRequest();
            return identify();
        });
    }

    public String method() {
        return request.getMethod();
    }

    /** Within the context path, and not decoded. */
    public String path() {
        return path;
    }

    public Map<String, List<String>> parameters() {
        return parameters;
    }

    /** Repeated values are joined by commas. */
    public @Nullable String parameter(String name) {
        List<String> values = parameters.get(name);
        return values == null ? null : String.join(",", values);
    }

    /** Empty where the route reads it itself. */
    public byte[] body() {
        return body == null ? BodyReader.EMPTY : body;
    }

    /** The client's, behind any trusted proxies. */
    public String address() {
        return shared.proxies.clientOf(request);
    }

    public Deadline deadline() {
        return deadline;
    }

    /** Throws if the credentials are bad. A reply that may depend on the caller must not be cached, so this marks it. */
    public Caller caller() {
        response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
        return Futures.await(caller);
    }

    /** Refuses a caller who may not call this route. {@code named} has the variables of its template. */
    public void admit(Route route, Map<String, String> named) {
        trail.goesTo(route.template());
        response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
        Caller bearer = route.isForMonitors() ? shared.callers.bearerOf(request.getHeaders()) : null;
        Caller asking = bearer != null && route.takesAsBearer(bearer) ? bearer : caller();
        String type = route == Route.ERASE ? parameter("bizType") : named.get("bizType");
        trail.asks(new Trail.Asked(route, asking, type, named));
        route.admit(asking, type);
    }

    public Trail trail() {
        return trail;
    }

    /** Tells a button behind a gateway that its cookie, if it has one, names no user. */
    public void markIfAnonymous() {
        if (caller().user().equals(Id.NO_USER)) {
            response.getHeaders().put("X-Anonymous", "true");
        }
    }

    /** Refuses a method that is not among these. For OPTIONS it answers with them, and returns false. */
    public boolean allows(String... methods) {
        if (Arrays.asList(methods).contains(method())) {
            return true;
        }
        response.getHeaders().put(HttpHeader.ALLOW, String.join(",", methods));
        if (!method().equals("OPTIONS")) {
            throw new Refusal(
                    Reason.METHOD_NOT_ALLOWED, "Method " + Refusal.quote(method()) + " is not supported here");
        }
        reply(200, null, BodyReader.EMPTY);
        return false;
    }

    public void requireJson() {
        String type = requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
        if (!JSON.matcher(type).matches()) {
            throw new Refusal(
                    Reason.UNSUPPORTED_MEDIA_TYPE,
                    "Content-Type " + Refusal.quote(type) + " is not supported. Send application/json.");
        }
    }

    public void reply(int status, @Nullable String contentType, byte[] content) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        closeUnlessRead();
        reader.release();
        Runnable write = () -> shared.stalls.write(response, true, ByteBuffer.wrap(content), false, done);
        if (Thread.currentThread().equals(arrivedOn)) {
            // Jetty would go straight on to this connection's next request, for as long as the client sends more.
            request.getComponents().getExecutor().execute(write);
        } else {
            ServerThreads.reply(write);
        }
    }

    /** Answers with server-sent events. */
    public Outlet stream() {
        shared.meter.end(trail, this);
        return new StreamOutlet(request, response, done);
    }

    /** About what this request takes of the heap for as long as it is a stream. */
    public long bytesAsStream() {
        return StreamOutlet.bytesOf(request);
    }

    /** On a thread that may block. An export holds its own for as long as it takes, so the operator is never dropped. */
    public void passTo(Request.Handler servlets) {
        request.setAttribute(ATTRIBUTE, this);
        closeUnlessRead();
        boolean operator = !caller.isCompletedExceptionally() && caller.join().role() == Caller.Role.OPERATOR;
        var received = new ReceivedRequest(request, body);
        var watched = new Response.Wrapper(received, response) {
            @Override
            public void write(boolean last, @Nullable ByteBuffer content, Callback callback) {
                shared.stalls.write(response, last, content, !operator, callback);
            }
        };
        try {
            if (!servlets.handle(received, watched, done)) {
                Response.writeError(request, response, done, 404);
            }
        } catch (Exception failure) {
            done.failed(failure);
        }
    }

    private CompletableFuture<?> identify() {
        caller = shared.callers.of(request.getHeaders(), this::address, deadline);
        return caller.handle((found, refusal) -> true);
    }

    /** A connection ends if a reply leaves some of the body unread, and the client must know not to use it again. */
    private void closeUnlessRead() {
        if (body == null && BodyReader.isDeclared(request)) {
            response.getHeaders().put(HttpHeader.CONNECTION, "close");
        }
    }
}
