package dev.likes.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Many streams of live counts, read by one thread. The items must begin without likes, so that an item's count of n
 * shows its first n likes. Each like has a delay on each stream that has its item.
 */
public final class Viewers implements AutoCloseable {

    /** The service lets one caller ask about uncached items in 64 requests at once. */
    private static final int OPENED_AT_ONCE = 50;

    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final String ID = "\"bizId\":\"";
    private static final String COUNT = "\"count\":";

    private final Selector selector = Waiting.unchecked(Selector::open);
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final List<Viewer> viewers = new ArrayList<>();
    private final Semaphore openings = new Semaphore(OPENED_AT_ONCE);
    private final Map<Long, List<Long>> dueTimes = new HashMap<>();

    /** How many delays took each number of milliseconds. The last place has all longer ones. */
    private final long[] delays = new long[60_000];

    private final CompletableFuture<Boolean> reading;
    private volatile boolean closed;

    /** Returns once each feed's stream has had its first event. */
    public Viewers(int port, String route, List<long[]> feeds) {
        reading = CompletableFuture.supplyAsync(() -> Waiting.unchecked(this::read), work -> {
            var thread = new Thread(work, "viewers");
            thread.setDaemon(true);
            thread.start();
        });
        for (long[] feed : feeds) {
            awaitOpenings(1);
            viewers.add(Waiting.unchecked(() -> open(port, route, feed)));
        }
        awaitOpenings(OPENED_AT_ONCE);
    }

    /** To be called before the like is sent. */
    public synchronized void expect(long item, long dueAt) {
        likesOf(item).add(dueAt);
    }

    /** Waits a while for every stream to show every like, and returns how many streams do not. */
    public int awaitLatest() {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (isReading() && behind() > 0 && System.nanoTime() < end) {
            Waiting.pause(Duration.ofMillis(250));
        }
        return behind();
    }

    public synchronized void forgetDelays() {
        Arrays.fill(delays, 0);
    }

    public synchronized int delayMillisAt(double quantile) {
        double rank = quantile * (double) Arrays.stream(delays).sum();
        int millis = 0;
        for (long shorter = delays[0]; (double) shorter < rank; shorter += delays[millis]) {
            millis++;
        }
        return millis;
    }

    @Override
    public void close() {
        closed = true;
        reading.join();
        Waiting.unchecked(() -> {
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
            selector.close();
            return viewers;
        });
    }

    private void awaitOpenings(int count) {
        if (!Waiting.unchecked(() -> openings.tryAcquire(count, PATIENCE.toSeconds(), TimeUnit.SECONDS))
                && isReading()) {
            throw new IllegalStateException("A stream has had no first event");
        }
    }

    private Viewer open(int port, String route, long[] feed) throws IOException {
        var viewer = new Viewer(feed);
        var channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        String ids = Arrays.stream(feed).mapToObj(Long::toString).collect(joining(","));
        channel.write(ISO_8859_1.encode("GET " + route + "?bizIds=" + ids + " HTTP/1.1\r\nHost: localhost\r\n\r\n"));
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, viewer);
        selector.wakeup();
        return viewer;
    }

    /** Throws what ended the reading, if anything did. */
    private boolean isReading() {
        return reading.getNow(true);
    }

    private boolean read() throws IOException {
        while (!closed) {
            selector.select(50);
            for (SelectionKey key : selector.selectedKeys()) {
                var channel = (SocketChannel) key.channel();
                if (channel.read(buffer.clear()) < 0) {
                    channel.close();
                } else {
                    take((Viewer) key.attachment(), new String(buffer.array(), 0, buffer.position(), ISO_8859_1));
                }
            }
            selector.selectedKeys().clear();
        }
        return false;
    }

    private synchronized void take(Viewer viewer, String more) {
        if (more.startsWith("HTTP/") && !more.startsWith("HTTP/1.1 200")) {
            throw new IllegalStateException("A stream was refused: " + more);
        }
        long now = System.nanoTime();
        String text = viewer.unfinishedLine + more;
        int end = text.lastIndexOf('\n') + 1;
        viewer.unfinishedLine = text.substring(end);
        for (int at = text.indexOf(ID); at >= 0 && at < end; at = text.indexOf(ID, at)) {
            at += ID.length();
            long item = Long.parseLong(text, at, text.indexOf('"', at), 10);
            at = text.indexOf(COUNT, at) + COUNT.length();
            int count = Integer.parseInt(text, at, text.indexOf('}', at), 10);
            List<Long> dueAt = likesOf(item);
            for (int like = viewer.show(item, count); like < count; like++) {
                delays[(int) Math.min(delays.length - 1, Math.max(0, now - dueAt.get(like)) / 1_000_000)]++;
            }
            if (!viewer.greeted) {
                viewer.greeted = true;
                openings.release();
            }
        }
    }

    private synchronized int behind() {
        return (int) viewers.stream()
                .filter(viewer -> IntStream.range(0, viewer.items.length)
                        .anyMatch(place -> viewer.counts[place]
                                != likesOf(viewer.items[place]).size()))
                .count();
    }

    private List<Long> likesOf(long item) {
        return dueTimes.computeIfAbsent(item, first -> new ArrayList<>());
    }

    private static final class Viewer {
        final long[] items;
        final int[] counts;
        String unfinishedLine = "";
        boolean greeted;

        Viewer(long[] items) {
            this.items = items;
            this.counts = new int[items.length];
        }

        /** Returns the count that it showed before. */
        int show(long item, int count) {
            int place = 0;
            while (items[place] != item) {
                place++;
            }
            int before = counts[place];
            counts[place] = count;
            return before;
        }
    }
}
