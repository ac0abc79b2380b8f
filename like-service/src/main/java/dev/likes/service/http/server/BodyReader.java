package dev.likes.service.http.server;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/** Gathers a body piece by piece, with no thread between the pieces. */
final class BodyReader {

    static final byte[] EMPTY = {};

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final Duration LINGER = Duration.ofSeconds(10);

    /** Then the thread serves other connections, however fast this one sends. */
    private static final int PIECES_PER_TURN = 64;

    /** Smaller bodies are bounded with their connections. */
    private static final int FREE_BYTES = 4096;

    private final Request request;
    private final int limit;
    private final Stalls stalls;
    private final Deadline young = Deadline.in(Duration.ofSeconds(1));
    private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    /** Null while what comes is thrown away. */
    private volatile @Nullable ByteArrayOutputStream kept;

    private volatile boolean begun;
    private volatile boolean counted;

    BodyReader(Request request, int limit, Stalls stalls) {
        this.request = request;
        this.limit = limit;
        this.stalls = stalls;
    }

    /** Over HTTP/2 a body may come undeclared. */
    static boolean isDeclared(Request request) {
        return request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
    }

    CompletableFuture<byte[]> read() {
        if (request.getLength() > limit) {
            throw tooLarge();
        }
        kept = new ByteArrayOutputStream();
        var unused = whole.whenComplete((bytes, failure) -> kept = null);
        readOn();
        return whole.isDone() ? whole : Deadline.in(PATIENCE).limit(whole, BodyReader::tooLate);
    }

    /**
     * Called once the request has been answered. It reads and discards the rest of the body for a while: if the connection
     * closed now, a client that is still sending would lose the reply.
     */
    CompletableFuture<?> finish() {
        release();
        if (!begun) {
            request.getComponents().getExecutor().execute(this::readOn);
        }
        return ended.isDone() ? ended : Deadline.in(LINGER).limit(ended, BodyReader::tooLate);
    }

    void release() {
        if (counted) {
            stalls.end(this);
        }
    }

    private void readOn() {
        begun = true;
        for (int pieces = 0; !ended.isDone(); pieces++) {
            if (pieces == PIECES_PER_TURN) {
                request.getComponents().getExecutor().execute(this::readOn);
                return;
            }
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                count(() -> whole.completeExceptionally(noRoom()));
                request.demand(Invocable.from(Invocable.InvocationType.NON_BLOCKING, this::readOn));
                return;
            }
            take(chunk);
        }
    }

    private void take(Content.Chunk chunk) {
        ByteArrayOutputStream bytes = kept;
        var piece = new byte[chunk.remaining()];
        chunk.get(piece, 0, piece.length);
        chunk.release();
        if (chunk.isLast() || Content.Chunk.isFailure(chunk)) {
            ended.complete(true);
        }
        if (bytes == null) {
            return;
        }
        if (Content.Chunk.isFailure(chunk) || bytes.size() + piece.length > limit) {
            whole.completeExceptionally(piece.length > 0 ? tooLarge() : Refusal.invalid("The body broke off"));
            return;
        }
        bytes.writeBytes(piece);
        if (chunk.isLast()) {
            count(null);
            whole.complete(bytes.toByteArray());
        }
    }

    /** The buffer grows by doubling. Once the body is whole, it is there as ids and as a reply too. */
    private void count(@Nullable Runnable drop) {
        ByteArrayOutputStream bytes = kept;
        if (bytes != null && bytes.size() > FREE_BYTES) {
            counted = true;
            if (!stalls.offer(this, new Stalls.Hold(2L * bytes.size(), false, drop, young))) {
                whole.completeExceptionally(noRoom());
            }
            if (whole.isDone()) {
                stalls.end(this);
            }
        }
    }

    private Refusal tooLarge() {
        return new Refusal(Reason.BODY_TOO_LARGE, "The body may have " + limit + " bytes at most");
    }

    private static Refusal tooLate() {
        return new Refusal(Reason.REQUEST_TIMEOUT, "The body did not arrive within " + PATIENCE.toSeconds() + " s");
    }

    private static Refusal noRoom() {
        return new Refusal(Reason.RATE_LIMITED, "This instance is receiving too many large bodies at once");
    }
}
