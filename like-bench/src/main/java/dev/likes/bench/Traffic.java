package dev.likes.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.likes.bench.load.Request;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Waiting;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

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
    private static final Map<Variant, List<String>> FEEDS =
            Stream.of(Variant.values()).collect(toMap(variant -> variant, Traffic::feeds));
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final String JWT_HEADER = BASE64.encodeToString("{\"alg\":\"HS256\"}".getBytes(UTF_8));
    private static final AtomicLong ROUNDS = new AtomicLong();

    private final Design design;
    private final Workload workload;
    private final @Nullable Mac signer;
    private final long expiry = Instant.now().plus(Duration.ofDays(1)).getEpochSecond();
    private final long round = ROUNDS.incrementAndGet();
    private final SplittableRandom random = new SplittableRandom(round);

    Traffic(Design design, Workload workload, boolean withJwts) {
        this.design = design;
        this.workload = workload;
        this.signer = withJwts ? Waiting.unchecked(Traffic::signer) : null;
    }

    @Override
    public Request get() {
        return switch (workload) {
            case HOT -> like(Snowflakes.of(ITEMS + round));
            case ZIPF, VOTES -> design.variant.reactions().isEmpty() ? like(popularItem(random)) : vote();
            case STATUS -> status();
            case LIKERS -> status(feed() + "&likers=3");
            case MIX -> random.nextInt(100) < 5 ? like(popularItem(random)) : status();
            case COLD -> like(design.newColdItem());
            case RETURNING -> likeByRegular();
            case SCATTERED ->
                status(random.longs(IDS_PER_STATUS, 0, SCATTERED_ITEMS)
                        .mapToObj(item -> design.variant.item(Snowflakes.of(item)))
                        .collect(joining(",")));
        };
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
        String bizId = design.variant.item(item);
        return new Request(
                design.variant == Variant.TEXT_IN_BODY
                        ? post(design.route, user, "{\"bizId\":" + bizId + ",\"liked\":true}")
                        : "PUT " + design.route + "/" + bizId + headers(user) + "\r\n",
                ok -> design.liked(item, ok));
    }

    /** One in five switches an earlier vote to the next reaction. The others are by new users. */
    private Request vote() {
        List<String> reactions = design.variant.reactions();
        Design.Vote old = random.nextInt(5) == 0 ? design.voteToSwitch() : null;
        var vote = old == null
                ? new Design.Vote(popularItem(random), design.newUser(), random.nextInt(reactions.size()))
                : new Design.Vote(old.item(), old.user(), (old.reaction() + 1) % reactions.size());
        return new Request(
                "PUT " + design.route + "/" + vote.item() + "?reaction=" + reactions.get(vote.reaction())
                        + headers(vote.user()) + "\r\n",
                ok -> {
                    design.voted(vote, ok);
                    if (old != null) {
                        design.withdrew(old, ok);
                    }
                });
    }

    private Request status() {
        return status(feed());
    }

    private String feed() {
        List<String> feeds = requireNonNull(FEEDS.get(design.variant));
        return feeds.get(random.nextInt(feeds.size()));
    }

    private Request status(String feed) {
        long user = Snowflakes.of(random.nextInt(READERS));
        return new Request(
                design.variant == Variant.TEXT_IN_BODY
                        ? post(design.route + "/query", user, "{\"bizIds\":[" + feed + "]}")
                        : "GET " + design.route + "?bizIds=" + feed + headers(user) + "\r\n",
                ok -> {});
    }

    private String post(String path, long user, String json) {
        return "POST " + path + headers(user) + "Content-Type: application/json\r\nContent-Length: " + json.length()
                + "\r\n\r\n" + json;
    }

    private String headers(long user) {
        String userId = design.variant.user(user);
        String credentials = signer == null
                ? "X-Service-Token: " + Deployment.SERVICE_TOKEN + "\r\nX-User-Id: " + userId
                : "Authorization: Bearer " + jwt(signer, userId);
        return " HTTP/1.1\r\nHost: localhost\r\n" + credentials + "\r\n";
    }

    /** A JWT library would take more CPU from the machine than the request does. */
    private String jwt(Mac signer, String user) {
        String signed = JWT_HEADER + "."
                + BASE64.encodeToString(("{\"sub\":\"" + user + "\",\"exp\":" + expiry + "}").getBytes(UTF_8));
        return signed + "." + BASE64.encodeToString(signer.doFinal(signed.getBytes(UTF_8)));
    }

    private static Mac signer() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Deployment.JWT_SECRET.getBytes(UTF_8), "HmacSHA256"));
        return mac;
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

    private static List<String> feeds(Variant variant) {
        var random = new SplittableRandom(0);
        return Stream.generate(
                        () -> itemsOfAFeed(random).mapToObj(variant::item).collect(joining(",")))
                .limit(4096)
                .toList();
    }
}
