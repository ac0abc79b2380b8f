package dev.likes.testkit;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A master, its replica, and three sentinels. */
public final class RedisSentinels implements Redis {

    private static final String NAME = "likes";

    private final List<RedisServer> nodes = new ArrayList<>();
    private final List<RedisServer> sentinels = new ArrayList<>();

    RedisSentinels(Path directory) {
        var master = new RedisServer(directory.resolve("node-0"), "--replica-priority", "100");
        var replica = new RedisServer(
                directory.resolve("node-1"), "--replicaof", Ports.HOST, Integer.toString(master.port()));
        nodes.addAll(List.of(master, replica));
        nodes.forEach(Server::start);
        Waiting.until(
                "the replica to catch up",
                () -> replica.info("master_link_status").equals("up"));
        for (int i = 0; i < 3; i++) {
            Path configuration = directory.resolve("sentinel-" + i + ".conf").toAbsolutePath();
            Waiting.unchecked(() -> Files.write(
                    configuration,
                    List.of(
                            "sentinel monitor " + NAME + " " + Ports.HOST + " " + master.port() + " 2",
                            "sentinel down-after-milliseconds " + NAME + " 1500",
                            "sentinel failover-timeout " + NAME + " 5000")));
            sentinels.add(new RedisServer(directory.resolve("sentinel-" + i), configuration.toString(), "--sentinel"));
            sentinels.get(i).start();
        }
        awaitHealthy();
    }

    @Override
    public void awaitHealthy() {
        Waiting.until(
                "the sentinels to agree",
                () -> sentinels.stream()
                        .allMatch(sentinel -> sentinel.info("master0").matches(".*status=ok.*slaves=1,sentinels=3")));
    }

    @Override
    public Map<String, String> settings() {
        return Map.of(
                "spring.data.redis.sentinel.master",
                NAME,
                "spring.data.redis.sentinel.nodes",
                sentinels.stream().map(node -> Ports.HOST + ":" + node.port()).collect(joining(",")));
    }

    /** The one that the sentinels name. */
    @Override
    public List<RedisServer> masters() {
        String named = sentinels.get(0).info("master0");
        return nodes.stream()
                .filter(node -> named.contains(":" + node.port() + ","))
                .toList();
    }

    @Override
    public void close() {
        sentinels.forEach(Server::kill);
        nodes.forEach(Server::kill);
    }
}
