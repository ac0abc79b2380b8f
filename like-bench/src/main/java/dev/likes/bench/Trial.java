package dev.likes.bench;

import static java.util.Objects.requireNonNull;

import dev.likes.api.LikeClient;
import dev.likes.api.LikeClientSettings;
import dev.likes.bench.load.Load;
import dev.likes.bench.load.Replies;
import dev.likes.bench.load.Threads;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One design under one workload, and what its rounds have measured. */
final class Trial {

    private static final Duration WARM_UP_STEP = Duration.ofSeconds(4);
    private static final Duration LEAD_IN = Duration.ofSeconds(2);
    private static final double FLAT_OUT = Double.POSITIVE_INFINITY;

    /** The part of one core below which a compiler counts as quiet. */
    private static final double QUIET = 0.05;

    private final Design design;
    private final Workload workload;
    private final Sender sender;
    private final LikeClient client;
    private final List<Double> rates = new ArrayList<>();
    private final List<Cpu> cpu = new ArrayList<>();
    private @Nullable Replies paced;
    private int errors;

    Trial(Design design, Workload workload) {
        this(design, workload, Sender.SERVICE);
    }

    Trial(Design design, Workload workload, Sender sender) {
        this.design = design;
        this.workload = workload;
        this.sender = sender;
        this.client = new LikeClient(LikeClientSettings.of(design.process.url(), Deployment.SERVICE_TOKEN));
    }

    /** The p99 in milliseconds before a flush and during it, and the flush's length in seconds. */
    record AroundFlush(double between, double during, double seconds) {}

    /** Runs, flushes included, until the design's JIT compilers are quiet or the time is up. Returns how long that took. */
    Duration warmUp(Duration longest) {
        if (workload == Workload.RETURNING) {
            settle(Load.flatOut(
                    design.process.port(),
                    new Traffic(design, Workload.ZIPF, sender),
                    () -> design.users() < Traffic.REGULARS));
        }
        long start = System.nanoTime();
        double compiled = Jvm.compilerSecondsOf(design.process);
        for (BooleanSupplier timeLeft = lasting(longest); ; ) {
            settle(send(FLAT_OUT, lasting(WARM_UP_STEP)));
            double before = compiled;
            compiled = Jvm.compilerSecondsOf(design.process);
            if (compiled - before < QUIET * (double) WARM_UP_STEP.toSeconds() || !timeLeft.getAsBoolean()) {
                return Duration.ofNanos(System.nanoTime() - start);
            }
        }
    }

    /**
     * Measures the top rate. The clock stops after the final flush. Reads get a lead-in, as a feed is read all the time,
     * while the rounds before this one may have written without a single read.
     */
    double round(Duration time) {
        if (workload == Workload.STATUS || workload == Workload.LIKERS || workload == Workload.MIX) {
            settle(send(FLAT_OUT, lasting(LEAD_IN)));
        }
        Cpu before = Cpu.usedSoFar(design.process);
        long start = System.nanoTime();
        Replies replies = send(FLAT_OUT, lasting(time));
        if (replies.succeeded() == 0) {
            throw new IllegalStateException("Every request to " + design.route + " failed");
        }
        design.flush();
        double rate = replies.succeeded() * 1e9 / (double) (System.nanoTime() - start);
        rates.add(rate);
        cpu.add(Cpu.usedSoFar(design.process).perRequestSince(before, replies.succeeded()));
        settle(replies);
        return rate;
    }

    /** Measures latency at half the top rate. */
    void pace(Duration time) {
        paced = settle(send(rates().median() / 2, lasting(time)));
    }

    /** At half the top rate, lets so many likes gather, then flushes them while more arrive. */
    AroundFlush flushUnderLoad(int backlog) {
        double rate = rates().median() / 2;
        CompletableFuture<long[]> flush = CompletableFuture.supplyAsync(() -> {
            Waiting.pause(Duration.ofMillis((long) (1000 * backlog / rate)));
            long start = System.nanoTime();
            design.flush();
            return new long[] {start, System.nanoTime()};
        });
        Replies replies = settle(send(rate, () -> !flush.isDone()));
        long[] span = flush.join();
        return new AroundFlush(
                replies.millisAt(0.99, Long.MIN_VALUE, span[0]),
                replies.millisAt(0.99, span[0], span[1]),
                (double) (span[1] - span[0]) / 1e9);
    }

    Spread rates() {
        return Spread.of(rates);
    }

    /** For one request. */
    Cpu cpu() {
        return Cpu.medianOf(cpu);
    }

    Replies paced() {
        return requireNonNull(paced);
    }

    /** In all its runs, the warm-up included. */
    int errors() {
        return errors;
    }

    private Replies settle(Replies replies) {
        errors += replies.errors();
        design.flush();
        design.check();
        return replies;
    }

    private Replies send(double perSecond, BooleanSupplier goOn) {
        var traffic = new Traffic(design, workload, sender);
        return sender == Sender.LIKE_CLIENT
                ? Threads.atRate(perSecond, () -> traffic.through(client), goOn)
                : Load.atRate(design.process.port(), perSecond, traffic, goOn);
    }

    static BooleanSupplier lasting(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        return () -> System.nanoTime() < end;
    }
}
