package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An import's changes, in temporary files, 31 bytes each and their names. They come back in groups, and in order within each. */
final class Spool implements AutoCloseable {

    private static final int BUCKET_BITS = 7;

    private static final long MIX = 0x9E3779B97F4A7C15L;

    /** How many changes are sorted in memory at once. */
    private static final int WINDOW = 50_000;

    /** In a window, a name weighs as much as one more change for each so many of its characters. */
    private static final int CHARACTERS_PER_CHANGE = 32;

    private final Bucket[] buckets = new Bucket[1 << BUCKET_BITS];

    private final ToLongFunction<LikeKey> group;

    private Spool(ToLongFunction<LikeKey> group) {
        this.group = group;
    }

    /** One of the {@code parts} of a bucket. It has all the changes of its likes, and few enough likes for the heap. */
    record Slice(int bucket, long part, long parts) {}

    private static final class Bucket {
        private final FileChannel file = TemporaryFiles.open();
        private final DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        private long size;
        private long weight;
    }

    /** For applying, as an item is then loaded once. */
    static Spool byItem() {
        return new Spool(LikeKey::bizId);
    }

    /** For comparing in slices, as even one huge item then spreads evenly. */
    static Spool byLike() {
        return new Spool(Spool::hashOf);
    }

    /** Slices that cover each of these spools, which are grouped alike. */
    static List<Slice> slicesOf(Spool... spools) {
        List<Slice> slices = new ArrayList<>();
        for (int index = 0; index < 1 << BUCKET_BITS; index++) {
            long size = 0;
            for (Spool spool : spools) {
                size += spool.buckets[index] == null ? 0 : spool.buckets[index].weight;
            }
            long parts = (size + WINDOW - 1) / WINDOW;
            for (long part = 0; part < parts; part++) {
                slices.add(new Slice(index, part, parts));
            }
        }
        return slices;
    }

    void add(Change change) {
        int index = (int) ((group.applyAsLong(change.key()) * MIX) >>> (Long.SIZE - BUCKET_BITS));
        try {
            if (buckets[index] == null) {
                buckets[index] = new Bucket();
            }
            DataOutputStream out = buckets[index].out;
            out.writeLong(change.key().bizId());
            out.writeLong(change.key().userId());
            out.writeLong(change.at());
            out.writeBoolean(change.liked());
            out.writeShort(change.reaction());
            out.writeUTF(requireNonNullElse(change.names().item(), ""));
            out.writeUTF(requireNonNullElse(change.names().user(), ""));
            buckets[index].weight += weightOf(change);
            buckets[index].size++;
        } catch (IOException failure) {
            throw TemporaryFiles.unwritable(failure);
        }
    }

    long size() {
        return used().stream().mapToLong(bucket -> bucket.size).sum();
    }

    /** Hands over all changes, in lists that are sorted by item. Changes of one like that were added in a row stay together. */
    void forEachWindow(Consumer<List<Change>> windows) throws IOException {
        // A full disk must show before the first change is handed over.
        used().forEach(Spool::finishWriting);
        List<Change> window = new ArrayList<>();
        var weight = new AtomicLong();
        for (Bucket bucket : used()) {
            read(bucket, change -> {
                if (weight.get() >= WINDOW
                        && !window.get(window.size() - 1).key().equals(change.key())) {
                    weight.set(0);
                    handOver(window, windows);
                }
                window.add(change);
                weight.addAndGet(weightOf(change));
            });
        }
        handOver(window, windows);
    }

    void forEachIn(Slice slice, Consumer<Change> changes) throws IOException {
        Bucket bucket = buckets[slice.bucket()];
        if (bucket != null) {
            finishWriting(bucket);
            read(bucket, change -> {
                if ((hashOf(change.key()) >>> Integer.SIZE) % slice.parts() == slice.part()) {
                    changes.accept(change);
                }
            });
        }
    }

    @Override
    public void close() throws IOException {
        for (Bucket bucket : used()) {
            bucket.file.close();
        }
    }

    private static void finishWriting(Bucket bucket) {
        try {
            bucket.out.flush();
        } catch (IOException failure) {
            throw TemporaryFiles.unwritable(failure);
        }
    }

    private static void read(Bucket bucket, Consumer<Change> changes) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(bucket.file.position(0))));
        for (long i = 0; i < bucket.size; i++) {
            var key = new LikeKey(in.readLong(), in.readLong());
            long at = in.readLong();
            changes.accept(new Change(
                    key,
                    in.readBoolean(),
                    at,
                    Change.Cause.IMPORT,
                    in.readShort(),
                    new LikeNames(readName(in), readName(in)),
                    false));
        }
    }

    private static @Nullable String readName(DataInputStream in) throws IOException {
        String name = in.readUTF();
        return name.isEmpty() ? null : name;
    }

    private static int weightOf(Change change) {
        return 1
                + (requireNonNullElse(change.names().item(), "").length()
                                + requireNonNullElse(change.names().user(), "").length())
                        / CHARACTERS_PER_CHANGE;
    }

    private static long hashOf(LikeKey key) {
        return (key.bizId() * MIX + key.userId()) * MIX;
    }

    private List<Bucket> used() {
        return Stream.of(buckets).filter(Objects::nonNull).toList();
    }

    /** The sort is stable, which keeps a like and its later unlike in order. */
    private static void handOver(List<Change> window, Consumer<List<Change>> windows) {
        window.sort(Comparator.comparingLong(change -> change.key().bizId()));
        windows.accept(window);
        window.clear();
    }
}
