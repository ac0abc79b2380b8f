package dev.likes.service.web;

import dev.likes.service.access.Callers;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;

/** Holds a request back until its whole body is here, so that no route waits for a client. */
public final class RequestBodies extends HttpFilter {

    /** An import reads its own body, which is too large to hold. Only the operator gets that far, two at a time. */
    private static final String IMPORTS = "/admin/v1/import/";

    /** Values, names and brackets of a JSON body. */
    static final int MOST_TOKENS = 4000;

    /** A body that is being answered is there about three times. Stalled clients can hold at most a tenth. */
    private static final int HEAP_SHARE = 16;

    /** Services have their own, so that no stranger can use it up. */
    private final BodyBudget forServices = new BodyBudget(Runtime.getRuntime().maxMemory() / HEAP_SHARE);

    private final BodyBudget forOthers = new BodyBudget(Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    private final Callers callers;
    private final int limit;

    RequestBodies(Callers callers, int limit) {
        this.callers = callers;
        this.limit = limit;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!hasBody(request)) {
            chain.doFilter(request, response);
            return;
        }
        // From here on Tomcat leaves a form's body alone, where it would wait for it on this thread.
        ServletInputStream input = request.getInputStream();
        if (request.getServletPath().startsWith(IMPORTS)) {
            announceClose(response);
            chain.doFilter(request, response);
            return;
        }
        long declared = request.getContentLengthLong();
        if (declared > limit) {
            announceClose(response);
            chain.doFilter(ReceivedRequest.refused(request, tooLarge(limit)), response);
        } else if (declared > 0 && input.available() >= declared) {
            chain.doFilter(ReceivedRequest.of(request, input.readNBytes((int) declared)), response);
        } else {
            BodyCollector.start(request, response, limit, callers.hasServiceToken(request) ? forServices : forOthers);
        }
    }

    public static boolean hasBody(HttpServletRequest request) {
        return request.getContentLengthLong() > 0 || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
    }

    static Refusal tooLarge(int limit) {
        return new Refusal(Reason.BODY_TOO_LARGE, "The body may have " + limit + " bytes at most");
    }

    /** A connection ends if a reply leaves some of the body unread, and the client must know not to use it again. */
    static void announceClose(HttpServletResponse response) {
        response.setHeader(HttpHeaders.CONNECTION, "close");
    }
}
