package dev.likes.bench.load;

import dev.likes.testkit.Waiting;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run like a {@link Load}'s, through a client that blocks. The traffic is called by one thread at a time. */
public final class Threads {
    private final Replies replies = new Replies();
    private final long start = System.nanoTime();
    private final double perSecond;
    private final Supplier<Call> calls;
    private final BooleanSupplier goOn;
    private long sent;

    /** {@code send} throws if it is refused. */
    public record Call(Runnable send, Consumer<Boolean> whenAnswered) {}

    private record Due(Call call, long at) {}

    private Threads(double perSecond, Supplier<Call> calls, BooleanSupplier goOn) {
        this.perSecond = perSecond;
        this.calls = calls;
        this.goOn = goOn;
    }

    public static Replies atRate(double perSecond, Supplier<Call> calls, BooleanSupplier goOn) {
        var run = new Threads(perSecond, calls, goOn);
        Waiting.inParallel(Load.CONNECTIONS, Load.CONNECTIONS, thread -> run.work());
        return run.replies;
    }

    private boolean work() {
        for (Due due = next(); due != null; due = next()) {
            while (System.nanoTime() < due.at()) {
                LockSupport.parkNanos(due.at() - System.nanoTime());
            }
            end(due, succeeds(due.call()));
        }
        return true;
    }

    private synchronized @Nullable Due next() {
        long at = Double.isFinite(perSecond) ? start + (long) ((double) sent++ * 1e9 / perSecond) : System.nanoTime();
        return goOn.getAsBoolean() ? new Due(calls.get(), at) : null;
    }

    private synchronized void end(Due due, boolean ok) {
        due.call().whenAnswered().accept(ok);
        replies.add(due.at(), System.nanoTime() - due.at(), ok);
    }

    private static boolean succeeds(Call call) {
        try {
            call.send().run();
            return true;
        } catch (RuntimeException countedAsAnError) {
            return false;
        }
    }
}
