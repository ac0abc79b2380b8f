package dev.likes.e2e.faults;

import dev.likes.testkit.Application;
import dev.likes.testkit.Ports;
import dev.likes.testkit.Redis;
import dev.likes.testkit.RedisCluster;
import dev.likes.testkit.Servers;
import dev.likes.testkit.SqliteFolder;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Starts one more instance with a setting that the others do not share. It may end, or refuse requests. While it runs,
 * clients use it like the others, so whatever it acknowledges must last.
 */
final class WrongStarts {

    private final Stage stage;
    private final Findings findings;
    private final List<Slip> slips = new ArrayList<>();

    /** Changed settings, and what the instance's log must mention. */
    private record Slip(String mentions, List<String> changes) {}

    WrongStarts(Stage stage, Findings findings, Random random) {
        this.stage = stage;
        this.findings = findings;
        if (stage.store instanceof SqliteFolder) {
            slips.add(new Slip("SQLite is for one instance", List.of()));
        } else if (stage.deployment.redis() == Redis.NONE) {
            slips.add(new Slip(
                    "likes.redis.enabled",
                    List.of(
                            "likes.redis.enabled=true",
                            "spring.data.redis.port="
                                    + Servers.shared().redisServer().port())));
        } else {
            addSlipsAboutRedis();
        }
        Collections.shuffle(slips, random);
    }

    private void addSlipsAboutRedis() {
        slips.add(new Slip("likes.redis.enabled", List.of("likes.redis.enabled=false")));
        slips.add(new Slip("key-prefix", List.of("likes.cache.key-prefix=mistyped")));
        if (!(stage.deployment.redis() instanceof RedisCluster)) {
            slips.add(new Slip("spring.data.redis.database", List.of("spring.data.redis.database=3")));
        }
        // With a Redis that it can reach, another number of partitions is the documented way to change that number.
        slips.add(new Slip(
                "Redis",
                Stream.concat(
                                Stage.TYPES.stream().map(type -> "likes.types." + type + ".partitions=5"),
                                Stream.of(
                                        "spring.data.redis.cluster.nodes",
                                        "spring.data.redis.sentinel.master",
                                        "spring.data.redis.sentinel.nodes",
                                        "spring.data.redis.host=" + Ports.HOST,
                                        "spring.data.redis.port=" + Ports.free()))
                        .toList()));
    }

    /** Each call takes the next slip. */
    void start(Duration life) {
        Collections.rotate(slips, 1);
        Slip slip = slips.get(0);
        String log = run(slip, life);
        if (!log.contains(slip.mentions())) {
            findings.broke("P12: a wrong start did not name its cause", slip.changes() + " gave:\n" + log);
        }
    }

    private String run(Slip slip, Duration life) {
        Application stranger;
        try {
            stranger = stage.launch(Application.QUICK, slip.changes());
        } catch (IllegalStateException ended) {
            return ended.toString();
        }
        stage.serving.add(stranger);
        Waiting.pause(life);
        stage.serving.remove(stranger);
        // In good order, since an instance flushes as it stops.
        stranger.stop();
        return stranger.output();
    }
}
