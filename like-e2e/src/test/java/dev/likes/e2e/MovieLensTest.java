package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Redis;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real ratings as likes, with each film as a URL and each user as a UUID. {@code LIKES_MOVIELENS} names their folder. */
@Tag("long")
class MovieLensTest {

    private static final String HEADER = "biz_id,user_id,liked_at";

    /** The ratings come in bursts, and each of these has hundreds of them at least. */
    private static final Map<String, Duration> WINDOWS = Map.of(
            "6h", Duration.ofHours(6), "24h", Duration.ofDays(1), "7d", Duration.ofDays(7), "30d", Duration.ofDays(30));

    private final List<Rating> ratings = readRatings();
    private final Map<String, Long> counts = ratings.stream().collect(groupingBy(Rating::film, counting()));

    private record Rating(String film, String user, Instant at) {

        String row() {
            return film + "," + user + "," + at;
        }
    }

    MovieLensTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "postgresql", "mongodb"})
    void everyRatingIsExactThroughAnEmptiedRedisAndComesBackWholeFromAnExport(String store, @TempDir Path directory)
            throws IOException {
        var deployment = new Deployment(Servers.shared().redis(), store);
        List<String> rows = Stream.concat(Stream.of(HEADER), ratings.stream().map(Rating::row))
                .toList();
        Files.write(directory.resolve("likes.csv"), rows);
        try (var events = new CountEvents(deployment.rabbit(), "film.times.changed");
                var service = deployment.launch(
                        Application.QUICK,
                        "likes.types.film.ids=text",
                        "likes.types.copy.ids=text",
                        "likes.types.copy.partitions=3",
                        "likes.auth.user-ids=uuid")) {
            Shell shell = Shell.ofOperator(directory, service);
            var films = new TextHttp(new LikeHttp(service.url()), "film");
            String allAdded = "{\"added\":" + ratings.size() + ",";

            assertThat(shell.succeed("scripts/likes import film likes.csv")).startsWith(allAdded);
            assertExact(films);
            eventually(() -> assertThat(events.column("film", id -> id).equals(counts))
                    .as("the column")
                    .isTrue());

            deployment.redis().empty();
            assertExact(films);
            assertThat(shell.succeed("scripts/likes verify film")).contains("\"mismatches\":0");

            assertThat(
                            shell.succeed(
                                    "scripts/likes export film film.csv; scripts/likes import copy film.csv; scripts/likes export copy copy.csv"))
                    .startsWith(allAdded);
            for (String export : List.of("film.csv", "copy.csv")) {
                assertThat(Files.readAllLines(directory.resolve(export)).stream()
                                .sorted()
                                .toList())
                        .as(export)
                        .isEqualTo(rows.stream().sorted().toList());
            }
        }
    }

    @Test
    void aSiteGrowsFromSqliteToMySqlAndThenGetsRedis(@TempDir Path directory) throws IOException {
        String[] settings = {"likes.types.film.ids=text", "likes.auth.user-ids=uuid", Deployment.NO_BROKER};
        Files.write(
                directory.resolve("likes.csv"),
                Stream.concat(Stream.of(HEADER), ratings.stream().map(Rating::row))
                        .toList());
        var recipes = new Recipes("migrating.md");
        var mysql = new Deployment(Redis.NONE, "mysql");
        try (var small = new Deployment(Redis.NONE, "sqlite").launch(Application.QUICK, settings);
                var grown = mysql.launch(Application.QUICK, settings)) {
            Shell shell = Shell.ofOperator(directory, small).with("OLD_LIKES_URL", small.url());
            shell.succeed("scripts/likes import film likes.csv");
            assertExact(new TextHttp(new LikeHttp(small.url()), "film"));

            shell.with("LIKES_URL", grown.url())
                    .succeed((recipes.with("OLD_LIKES_URL") + recipes.with("import article"))
                            .replace("article", "film"));
            assertExact(new TextHttp(new LikeHttp(grown.url()), "film"));
        }
        String redis =
                "spring.data.redis.port=" + Servers.shared().redisServer().port();
        try (var fast = mysql.launch(
                Application.QUICK,
                Stream.concat(Stream.of(settings), Stream.of("likes.redis.enabled", redis))
                        .toArray(String[]::new))) {
            assertThat(new LikeHttp(fast.url()).report().get("redis").booleanValue())
                    .isTrue();
            assertExact(new TextHttp(new LikeHttp(fast.url()), "film"));
        }
    }

    /** One type has its windows from the start. The other gets them over stored likes, and has to fill them. */
    @ParameterizedTest
    @ValueSource(strings = {"mysql", "postgresql", "mongodb"})
    void trendingListsEqualAPlainCountOfTheFileAfterUnlikesToo(String store) {
        var deployment = new Deployment(Servers.shared().redis(), store);
        List<Rating> recent = movedIntoTheLastMonth();
        String csv = recent.stream().map(Rating::row).collect(joining("\n", HEADER + "\n", "\n"));
        try (var service = launchWithWindowsOn(deployment, "kept")) {
            var http = new LikeHttp(service.url());
            http.importCsv("kept", csv).ok();
            http.importCsv("filled", csv).ok();
        }
        try (var service = launchWithWindowsOn(deployment, "kept", "filled")) {
            var http = new LikeHttp(service.url());
            // Every third of the newest, which changes each window's list, and a few of all ages.
            Map<Boolean, List<Rating>> stands = IntStream.range(0, recent.size())
                    .boxed()
                    .collect(partitioningBy(i -> i % (i < 3000 ? 3 : 97) != 0, mapping(recent::get, toList())));
            List<Rating> unliked = requireNonNull(stands.get(false));
            for (String type : List.of("kept", "filled")) {
                assertTrending(http, type, recent);
                var films = new TextHttp(http, type);
                inParallel(
                        unliked.size(),
                        4,
                        i -> films.setByBody(
                                        unliked.get(i).film(), unliked.get(i).user(), false)
                                .ok());
                http.flush();
                assertTrending(http, type, requireNonNull(stands.get(true)));
                assertThat(http.operator()
                                .post("/admin/v1/verify/" + type)
                                .ok()
                                .get("mismatches")
                                .longValue())
                        .isZero();
            }
        }
    }

    private static Application launchWithWindowsOn(Deployment deployment, String... types) {
        return deployment.launch(
                Application.QUICK,
                Stream.concat(
                                Stream.of(
                                        Deployment.NO_BROKER,
                                        "likes.auth.user-ids=uuid",
                                        "likes.types.kept.ids=text",
                                        "likes.types.filled.ids=text",
                                        "likes.types.filled.partitions=3"),
                                Stream.of(types)
                                        .map(type -> "likes.types." + type + ".ranking-windows="
                                                + String.join(",", WINDOWS.keySet())))
                        .toArray(String[]::new));
    }

    /** Their 22 years become 35 days, so that some lie before the longest window. The newest is first. */
    private List<Rating> movedIntoTheLastMonth() {
        LongSummaryStatistics seconds = ratings.stream()
                .mapToLong(rating -> rating.at().getEpochSecond())
                .summaryStatistics();
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        return ratings.stream()
                .map(rating -> new Rating(
                        rating.film(),
                        rating.user(),
                        now.minusMillis((seconds.getMax() - rating.at().getEpochSecond())
                                * Duration.ofDays(35).toMillis()
                                / (seconds.getMax() - seconds.getMin()))))
                .sorted(Comparator.comparing(Rating::at).reversed())
                .toList();
    }

    /**
     * A window's start moves on at a bucket's edge, and a ranking may be some seconds old. So each try counts the file
     * anew, from the start of that moment. Films with equal counts may come in any order.
     */
    private static void assertTrending(LikeHttp http, String type, List<Rating> standing) {
        WINDOWS.forEach((name, length) -> eventually(() -> {
            long bucket = length.toMillis() / 12;
            Instant start = Instant.ofEpochMilli((System.currentTimeMillis() - length.toMillis()) / bucket * bucket);
            Map<String, Long> counted = standing.stream()
                    .filter(rating -> !rating.at().isBefore(start))
                    .collect(groupingBy(Rating::film, counting()));
            List<Map.Entry<String, Long>> ranking = http.service()
                    .get("/api/v1/rankings/" + type + "?limit=100&window=" + name)
                    .ok()
                    .get("items")
                    .valueStream()
                    .map(item -> Map.entry(
                            item.get("bizId").stringValue(), item.get("count").longValue()))
                    .toList();
            assertThat(ranking)
                    .as(type + " in " + name)
                    .hasSize(100)
                    .doesNotHaveDuplicates()
                    .allSatisfy(film ->
                            assertThat(film.getValue()).as(film.getKey()).isEqualTo(counted.get(film.getKey())));
            assertThat(ranking.stream().map(Map.Entry::getValue).toList())
                    .as(type + " in " + name)
                    .isEqualTo(counted.values().stream()
                            .sorted(Comparator.reverseOrder())
                            .limit(100)
                            .toList());
        }));
    }

    /** Each user is asked about their own films, and about those of the next user. */
    private void assertExact(TextHttp films) {
        assertThat(films.counts(counts.keySet())).isEqualTo(counts);
        List<Map.Entry<String, Set<String>>> users = List.copyOf(ratings.stream()
                .collect(groupingBy(Rating::user, mapping(Rating::film, toSet())))
                .entrySet());
        inParallel(users.size(), 2, i -> {
            Set<String> asked = new HashSet<>(users.get(i).getValue());
            asked.addAll(users.get((i + 1) % users.size()).getValue());
            assertThat(films.statuses(films.as(users.get(i).getKey()), asked).entrySet().stream()
                            .filter(film -> film.getValue().liked())
                            .map(Map.Entry::getKey)
                            .collect(toSet()))
                    .isEqualTo(users.get(i).getValue());
            return i;
        });
    }

    private static List<Rating> readRatings() throws IOException {
        Path file = Path.of(System.getenv().getOrDefault("LIKES_MOVIELENS", ""), "ratings.csv");
        assertThat(file)
                .as("Set LIKES_MOVIELENS to the folder with MovieLens's ratings.csv")
                .isRegularFile();
        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSizeGreaterThan(1).first().isEqualTo("userId,movieId,rating,timestamp");
        return lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> new Rating(
                        "https://example.com/电影/café-" + cells[1] + "?🎬=100%25",
                        UUID.nameUUIDFromBytes(cells[0].getBytes(UTF_8)).toString(),
                        Instant.ofEpochSecond(Long.parseLong(cells[3]))))
                .toList();
    }
}
