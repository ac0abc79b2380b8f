package dev.likes.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.api.LikeClient;
import dev.likes.bench.load.Request;
import dev.likes.bench.load.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The requests of one round. */
final class Traffic implements Supplier<Request> {

    /** How many users return. They are the first ones that the design has seen. */
    static final int REGULARS = 50_000;

    static final int SCATTERED_ITEMS = 1_000_000;

    private static final long FIRST_ITEM_OF_REGULARS = 1_000_000;
    static final int ITEMS = 10_000;
    private static final int READERS = 10_000;
    private static final int IDS_PER_STATUS = 20;
    private static final double[] ZIPF = zipf();
    private static final Map<Variant, List<Feed>> FEEDS =
            Stream.of(Variant.values()).collect(toMap(variant -> variant, Traffic::feeds));

    private static final AtomicLong ROUNDS = new AtomicLong();

    private final Design design;
    private final Workload workload;
    private final Wire wire;
    private final long round = ROUNDS.incrementAndGet();
    private final SplittableRandom random = new SplittableRandom(round);

    /** The items of one status, and the two forms in which they are sent. */
    record Feed(List<Long> items, String inQuery, String inBody) {
        static Feed of(LongStream numbers, Variant variant) {
            List<Long> items = numbers.boxed().toList();
            List<String> ids = items.stream().map(variant::item).toList();
            return new Feed(items, String.join(",", ids), "{\"bizIds\":[\"" + String.join("\",\"", ids) + "\"]}");
        }
    }

    Traffic(Design design, Workload workload) {
        this(design, workload, Sender.SERVICE);
    }

    Traffic(Design design, Workload workload, Sender sender) {
        this.design = design;
        this.workload = workload;
        this.wire = new Wire(design, sender);
    }

    @Override
    public Request get() {
        return switch (workload) {
            case HOT -> like(hotItem());
            case ZIPF, VOTES -> design.variant.reactions().isEmpty() ? like(popularItem(random)) : vote();
            case STATUS -> status(feed());
            case LIKERS -> wire.status(feed(), "&likers=3", reader());
            case MIX -> random.nextInt(100) < 5 ? like(popularItem(random)) : status(feed());
            case COLD -> like(design.newColdItem());
            case RETURNING -> likeByRegular();
            case SCATTERED ->
                status(Feed.of(random.longs(IDS_PER_STATUS, 0, SCATTERED_ITEMS).map(Snowflakes::of), design.variant));
        };
    }

    /** A hot like or a status, as a business service makes it. */
    Threads.Call through(LikeClient client) {
        if (workload == Workload.STATUS) {
            long user = reader();
            List<Long> items = feed().items();
            return new Threads.Call(() -> client.statuses(Arena.WRITE_BEHIND, user, items), ok -> {});
        }
        long user = design.newUser();
        return new Threads.Call(
                () -> client.like(Arena.WRITE_BEHIND, hotItem(), user), ok -> design.liked(hotItem(), ok));
    }

    Request like(long item) {
        return like(item, design.newUser());
    }

    /** The regulars take turns on an item. Once all have liked it, a new item takes its rank. */
    private Request likeByRegular() {
        int rank = popularRank(random);
        long turn = design.nextReturn(rank);
        return like(
                Snowflakes.of(FIRST_ITEM_OF_REGULARS + turn / REGULARS * ITEMS + rank),
                Snowflakes.of((turn + rank * 7919L) % REGULARS));
    }

    private Request like(long item, long user) {
        return wire.like(item, user, ok -> design.liked(item, ok));
    }

    /** One in five switches an earlier vote to the next reaction. The others are by new users. */
    private Request vote() {
        List<String> reactions = design.variant.reactions();
        Design.Vote old = random.nextInt(5) == 0 ? design.voteToSwitch() : null;
        var vote = old == null
                ? new Design.Vote(popularItem(random), design.newUser(), random.nextInt(reactions.size()))
                : new Design.Vote(old.item(), old.user(), (old.reaction() + 1) % reactions.size());
        return wire.vote(vote, ok -> {
            design.voted(vote, ok);
            if (old != null) {
                design.withdrew(old, ok);
            }
        });
    }

    private long hotItem() {
        return Snowflakes.of(ITEMS + round);
    }

    private Request status(Feed feed) {
        return wire.status(feed, "", reader());
    }

    private Feed feed() {
        List<Feed> feeds = requireNonNull(FEEDS.get(design.variant));
        return feeds.get(random.nextInt(feeds.size()));
    }

    private long reader() {
        return Snowflakes.of(random.nextInt(READERS));
    }

    static long popularItem(SplittableRandom random) {
        return Snowflakes.of(popularRank(random));
    }

    private static int popularRank(SplittableRandom random) {
        int found = Arrays.binarySearch(ZIPF, random.nextDouble(ZIPF[ITEMS - 1]));
        return found < 0 ? -found - 1 : found;
    }

    /** Running sums of the weights 1, 1/2, 1/3 and so on. */
    private static double[] zipf() {
        double[] sums =
                IntStream.rangeClosed(1, ITEMS).mapToDouble(rank -> 1.0 / rank).toArray();
        Arrays.parallelPrefix(sums, Double::sum);
        return sums;
    }

    static LongStream itemsOfAFeed(SplittableRandom random) {
        return LongStream.generate(() -> popularItem(random)).distinct().limit(IDS_PER_STATUS);
    }

    private static List<Feed> feeds(Variant variant) {
        var random = new SplittableRandom(0);
        return Stream.generate(() -> Feed.of(itemsOfAFeed(random), variant))
                .limit(4096)
                .toList();
    }
}
