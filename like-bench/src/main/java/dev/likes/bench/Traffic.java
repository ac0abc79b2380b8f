package dev.likes.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.likes.bench.load.Request;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Waiting;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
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

    private static final int ITEMS = 10_000;
    private static final int READERS = 10_000;
    private static final int IDS_PER_STATUS = 20;
    private static final double[] ZIPF = zipf();
    private static final List<String> FEEDS = feeds();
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
            case ZIPF -> like(popularItem(random));
            case STATUS -> status();
            case MIX -> random.nextInt(100) < 5 ? like(popularItem(random)) : status();
            case COLD -> like(design.newColdItem());
        };
    }

    private Request like(long item) {
        return new Request("PUT " + design.route + "/" + item + rest(design.newUser()), ok -> design.liked(item, ok));
    }

    private Request status() {
        String feed = FEEDS.get(random.nextInt(FEEDS.size()));
        return new Request(
                "GET " + design.route + "?bizIds=" + feed + rest(Snowflakes.of(random.nextInt(READERS))), ok -> {});
    }

    private String rest(long user) {
        String credentials = signer == null
                ? "X-Service-Token: " + Deployment.SERVICE_TOKEN + "\r\nX-User-Id: " + user
                : "Authorization: Bearer " + jwt(signer, user);
        return " HTTP/1.1\r\nHost: localhost\r\n" + credentials + "\r\n\r\n";
    }

    /** A JWT library would take more CPU from the machine than the request does. */
    private String jwt(Mac signer, long user) {
        String signed = JWT_HEADER + "."
                + BASE64.encodeToString(("{\"sub\":\"" + user + "\",\"exp\":" + expiry + "}").getBytes(UTF_8));
        return signed + "." + BASE64.encodeToString(signer.doFinal(signed.getBytes(UTF_8)));
    }

    private static Mac signer() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Deployment.JWT_SECRET.getBytes(UTF_8), "HmacSHA256"));
        return mac;
    }

    private static long popularItem(SplittableRandom random) {
        int found = Arrays.binarySearch(ZIPF, random.nextDouble(ZIPF[ITEMS - 1]));
        return Snowflakes.of(found < 0 ? -found - 1 : found);
    }

    /** Running sums of the weights 1, 1/2, 1/3 and so on. */
    private static double[] zipf() {
        double[] sums =
                IntStream.rangeClosed(1, ITEMS).mapToDouble(rank -> 1.0 / rank).toArray();
        Arrays.parallelPrefix(sums, Double::sum);
        return sums;
    }

    private static List<String> feeds() {
        var random = new SplittableRandom(0);
        return Stream.generate(() -> LongStream.generate(() -> popularItem(random))
                        .distinct()
                        .limit(IDS_PER_STATUS)
                        .mapToObj(Long::toString)
                        .collect(joining(",")))
                .limit(4096)
                .toList();
    }
}
