package dev.likes.service.web;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.springframework.http.MediaType;

/** Gathers a body piece by piece, with no thread between the pieces, and then sends the request on to its route. */
final class BodyCollector implements ReadListener, AsyncListener {

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int PIECE_BYTES = 8192;

    private final ReceivedRequest request;
    private final HttpServletResponse response;
    private final ServletInputStream input;
    private final AsyncContext exchange;
    private final int limit;
    private final BodyBudget budget;
    private byte[] piece = new byte[PIECE_BYTES];
    private int filled;
    private int size;
    private boolean over;

    private BodyCollector(HttpServletRequest request, HttpServletResponse response, int limit, BodyBudget budget)
            throws IOException {
        this.request = new ReceivedRequest(request);
        this.response = response;
        this.input = request.getInputStream();
        this.exchange = request.startAsync(this.request, response);
        this.limit = limit;
        this.budget = budget;
    }

    static void start(HttpServletRequest request, HttpServletResponse response, int limit, BodyBudget budget)
            throws IOException {
        var collector = new BodyCollector(request, response, limit, budget);
        collector.exchange.setTimeout(PATIENCE.toMillis());
        collector.exchange.addListener(collector);
        collector.input.setReadListener(collector);
    }

    @Override
    public void onDataAvailable() throws IOException {
        while (!over && !input.isFinished() && input.isReady()) {
            int read = Math.max(0, input.read(piece, filled, PIECE_BYTES - filled));
            if (size + read > limit) {
                refuse(RequestBodies.tooLarge(limit));
            } else if (!budget.grow(size, size + read)) {
                refuse(new Refusal(Reason.RATE_LIMITED, "This instance is receiving too many large bodies at once"));
            } else {
                keep(read);
            }
        }
    }

    @Override
    public void onAllDataRead() {
        if (!over) {
            over = true;
            request.append(Arrays.copyOf(piece, filled));
            exchange.dispatch();
        }
    }

    @Override
    public void onTimeout(AsyncEvent event) throws IOException {
        if (!over) {
            var problem = Problem.of(408, "The body did not arrive within " + PATIENCE.toSeconds() + " s");
            RequestBodies.announceClose(response);
            response.setStatus(problem.status());
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            response.getWriter().write(problem.toJson());
            end();
        }
    }

    /** Tomcat has closed the connection by now, so no reply can be sent. */
    @Override
    public void onError(Throwable failure) {
        end();
    }

    @Override
    public void onError(AsyncEvent event) {
        end();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        giveBack();
    }

    @Override
    public void onComplete(AsyncEvent event) {
        giveBack();
    }

    private void keep(int bytes) {
        size += bytes;
        filled += bytes;
        if (filled == PIECE_BYTES) {
            request.append(piece);
            piece = new byte[PIECE_BYTES];
            filled = 0;
        }
    }

    private void refuse(Refusal why) {
        over = true;
        RequestBodies.announceClose(response);
        request.refuse(why);
        giveBack();
        exchange.dispatch();
    }

    private synchronized void giveBack() {
        budget.release(size);
        size = 0;
    }

    private void end() {
        if (!over) {
            over = true;
            giveBack();
            exchange.complete();
        }
    }
}
