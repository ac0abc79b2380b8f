package dev.likes.service.http.server;

import dev.likes.service.runtime.threads.Deadline;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Bounds what clients hold of this instance: the heap of unfinished requests and unread replies, and the threads that write a
 * page. When there is no more room, the client that has been silent longest is dropped, so no number of them keeps another out.
 */
@Component
public final class Stalls {

    public static final int MOST_THREADS = 12;

    private static final int HEAP_SHARE = 10;
    private static final Duration TIME_TO_READ = Duration.ofSeconds(5);

    /**
     * @param drop ends the wait; it is null for a body that is being answered, which ends by itself
     * @param young until then it has not stalled yet, and is dropped only once twice the room is taken
     */
    record Hold(long bytes, boolean thread, @Nullable Runnable drop, Deadline young) {

        Hold(long bytes, boolean thread, Runnable drop) {
            this(bytes, thread, drop, Deadline.in(TIME_TO_READ));
        }
    }

    private final long mostBytes;
    private final Map<Object, Hold> holds = new LinkedHashMap<>();
    private long bytes;
    private int threads;

    Stalls() {
        this(Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    }

    Stalls(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Notes the hold in place of its owner's last, and drops older ones if there is no room. */
    void begin(Object owner, Hold hold) {
        admit(owner, hold, false);
    }

    /** The same for a body, which can be refused instead. Returns whether there is room. */
    boolean offer(Object owner, Hold hold) {
        return admit(owner, hold, true);
    }

    private boolean admit(Object owner, Hold hold, boolean refusable) {
        List<Runnable> drops = new ArrayList<>(0);
        boolean fits;
        synchronized (this) {
            end(owner);
            count(hold, 1);
            for (var oldestFirst = holds.values().iterator();
                    (bytes > mostBytes || threads > MOST_THREADS) && oldestFirst.hasNext(); ) {
                Hold old = oldestFirst.next();
                boolean forHeap =
                        bytes > (old.young().passed() ? mostBytes : refusable ? Long.MAX_VALUE : 2 * mostBytes);
                if (old.drop() != null && (forHeap || (old.thread() && threads > MOST_THREADS))) {
                    oldestFirst.remove();
                    count(old, -1);
                    drops.add(old.drop());
                }
            }
            fits = bytes <= mostBytes;
            if (fits || !refusable) {
                holds.put(owner, hold);
            } else {
                count(hold, -1);
            }
        }
        drops.forEach(Runnable::run);
        return fits;
    }

    synchronized void end(Object owner) {
        Hold hold = holds.remove(owner);
        if (hold != null) {
            count(hold, -1);
        }
    }

    /** Writes a part of a reply, which counts here for as long as the client does not take it. */
    void write(Response response, boolean last, @Nullable ByteBuffer content, boolean holdsThread, Callback then) {
        var connection = response.getRequest().getConnectionMetaData().getConnection();
        long size = content == null ? 0 : content.capacity();
        var sent = new CompletableFuture<Void>();
        response.write(last, content, Callback.from(sent, Invocable.getInvocationType(then)));
        if (!sent.isDone()) {
            begin(
                    sent,
                    new Hold(size, holdsThread, () -> connection.getEndPoint().close()));
            var unused = sent.whenComplete((taken, failure) -> end(sent));
        }
        then.completeWith(sent);
    }

    private void count(Hold hold, int sign) {
        bytes += sign * hold.bytes();
        threads += hold.thread() ? sign : 0;
    }
}
