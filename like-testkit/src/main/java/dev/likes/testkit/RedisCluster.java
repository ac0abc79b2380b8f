package dev.likes.testkit;

import static java.util.stream.Collectors.joining;

import io.lettuce.core.MigrateArgs;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A Redis Cluster of three masters with a replica each. */
public final class RedisCluster implements Redis {

    private static final int MASTERS = 3;
    private static final int SLOTS = 16_384;

    private final List<RedisServer> nodes = new ArrayList<>();

    RedisCluster(Path directory) {
        List<Integer> busPorts = new ArrayList<>();
        for (int i = 0; i < 2 * MASTERS; i++) {
            busPorts.add(Ports.free());
            nodes.add(new RedisServer(
                    directory.resolve("node-" + i),
                    "--cluster-enabled",
                    "yes",
                    "--cluster-node-timeout",
                    "2000",
                    "--cluster-port",
                    busPorts.get(i).toString()));
            nodes.get(i).start();
        }
        for (int i = 0; i < MASTERS; i++) {
            int[] slots = IntStream.range(SLOTS * i / MASTERS, SLOTS * (i + 1) / MASTERS)
                    .toArray();
            long configEpoch = i + 1L;
            nodes.get(i).call(redis -> redis.clusterSetConfigEpoch(configEpoch) + redis.clusterAddSlots(slots));
        }
        for (int i = 1; i < nodes.size(); i++) {
            meet(nodes.get(i), nodes.get(0).port(), busPorts.get(0));
        }
        for (int i = 0; i < MASTERS; i++) {
            RedisServer replica = nodes.get(MASTERS + i);
            String masterId = nodes.get(i).call(redis -> redis.clusterMyId());
            Waiting.until(
                    "a node to learn of its master",
                    () -> replica.call(redis -> redis.clusterNodes())
                            .lines()
                            .anyMatch(line -> line.startsWith(masterId) && !line.contains("handshake")));
            replica.call(redis -> redis.clusterReplicate(masterId));
        }
        awaitHealthy();
    }

    /** Waits until every node serves, and knows of every replica, and every replica has caught up. */
    @Override
    public void awaitHealthy() {
        Waiting.until(
                "the cluster to be healthy",
                () -> nodes.stream()
                        .allMatch(node -> node.call(redis -> redis.clusterInfo())
                                        .contains("cluster_state:ok")
                                && node.call(redis -> redis.clusterNodes())
                                                .lines()
                                                .filter(line -> line.contains("slave") && !line.contains("fail"))
                                                .count()
                                        == MASTERS
                                && (node.info("role").equals("master")
                                        || node.info("master_link_status").equals("up"))));
    }

    @Override
    public Map<String, String> settings() {
        return Map.of(
                "spring.data.redis.cluster.nodes",
                nodes.stream().map(node -> Ports.HOST + ":" + node.port()).collect(joining(",")));
    }

    @Override
    public List<RedisServer> masters() {
        return nodes.stream()
                .filter(node -> node.isAlive() && node.info("role").equals("master"))
                .toList();
    }

    /** Moves a key's slot to another master as {@code redis-cli --cluster reshard} does, with a pause while its keys are in both. */
    public void moveSlotOf(String key, Duration pause) {
        RedisServer from = holderOf(key);
        RedisServer to = masters().stream()
                .filter(master -> !master.equals(from))
                .findFirst()
                .orElseThrow();
        String fromId = from.call(redis -> redis.clusterMyId());
        String toId = to.call(redis -> redis.clusterMyId());
        int slot = SlotHash.getSlot(key);
        to.call(redis -> redis.clusterSetSlotImporting(slot, fromId));
        from.call(redis -> redis.clusterSetSlotMigrating(slot, toId));
        moveKeys(from, to, slot);
        Waiting.pause(pause);
        Waiting.until("the slot to be empty", () -> {
            while (moveKeys(from, to, slot)) {}
            return from.call(redis -> redis.clusterCountKeysInSlot(slot)) == 0;
        });
        List.of(to, from).forEach(master -> master.call(redis -> redis.clusterSetSlotNode(slot, toId)));
    }

    /** Says whether there were any. */
    private static boolean moveKeys(RedisServer from, RedisServer to, int slot) {
        List<String> keys = from.call(redis -> redis.clusterGetKeysInSlot(slot, 10));
        if (!keys.isEmpty()) {
            from.call(redis -> redis.migrate(Ports.HOST, to.port(), 0, 10_000, MigrateArgs.Builder.keys(keys)));
        }
        return !keys.isEmpty();
    }

    @Override
    public void close() {
        nodes.forEach(Server::kill);
    }

    /** Lettuce's own method cannot name the bus port. */
    private static void meet(RedisServer node, int port, int busPort) {
        var arguments = new CommandArgs<>(StringCodec.UTF8)
                .add("MEET")
                .add(Ports.HOST)
                .add(port)
                .add(busPort);
        node.call(redis -> redis.dispatch(CommandType.CLUSTER, new StatusOutput<>(StringCodec.UTF8), arguments));
    }
}
