package dev.likes.e2e.faults;

import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Redis;
import dev.likes.testkit.RedisCluster;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Server;
import dev.likes.testkit.SwitchableStore;
import dev.likes.testkit.Waiting;
import dev.likes.testkit.WebhookReceiver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Inflicts one fault at a time, and mends what a person or a supervisor would: it restarts processes, and no more. */
final class Saboteur {

    /** Long enough for a replica to be promoted and for the instances to follow. */
    private static final Duration FAILOVER = Duration.ofSeconds(12);

    private final Stage stage;
    private final Findings findings;
    private final Random random;
    private final Redis redis;
    private final WrongStarts wrongStarts;
    private final List<Path> snapshots = new ArrayList<>();

    Saboteur(Stage stage, Findings findings, Random random) {
        this.stage = stage;
        this.findings = findings;
        this.random = random;
        this.redis = stage.deployment.redis();
        this.wrongStarts = new WrongStarts(stage, findings, random);
    }

    void inflict(Fault fault) {
        Duration outage = Duration.ofMillis(500 + random.nextInt(4500));
        switch (fault) {
            case KILL_INSTANCE -> {
                int instance = random.nextInt(stage.instances.size());
                findings.answersFromCopies.add(stage.answersFromCopies(instance));
                kill(stage.instances.get(instance), Duration.ZERO);
            }
            case KILL_REDIS -> kill(master(), outage);
            case KILL_FORGETFUL_REDIS -> killWithoutItsFile(master(), outage);
            case PAUSE_REDIS -> pause(master(), outage);
            case KILL_STORE -> kill(stage.deployment.store(), outage);
            case PAUSE_STORE -> pause(stage.deployment.store(), outage);
            case KILL_BROKER -> kill(stage.deployment.rabbit(), outage);
            case PAUSE_BROKER -> pause(stage.deployment.rabbit(), outage.multipliedBy(2));
            case KILL_RECEIVER -> {
                stage.receiver.kill();
                Waiting.pause(outage);
                stage.receiver.restart();
            }
            case PAUSE_RECEIVER -> {
                stage.receiver.answer(WebhookReceiver.Answer.HANG);
                Waiting.pause(outage.multipliedBy(5));
                stage.receiver.answer(WebhookReceiver.Answer.CONFIRM);
            }
            case EMPTY_REDIS -> losingState(redis::empty);
            case RESTORE_REDIS -> {
                snapshots.add(master().snapshot());
                Waiting.pause(outage);
                // Half of the time the newest, which is of the open epoch; otherwise any.
                Path snapshot =
                        snapshots.get(random.nextBoolean() ? snapshots.size() - 1 : random.nextInt(snapshots.size()));
                losingState(() -> master().restore(snapshot));
            }
            case READ_ONLY_REDIS -> refuseWrites(outage);
            case RESHARD -> {
                for (int i = 0; i < 4; i++) {
                    ((RedisCluster) redis).moveSlotOf(anyPartition(), outage.dividedBy(2));
                }
            }
            case SWITCH_STORE -> ((SwitchableStore) stage.store).switchOver();
            case WRONG_START -> wrongStarts.start(outage.plusSeconds(3));
            case FAIL_OVER -> failOver(master -> kill(master, FAILOVER));
            case FAIL_OVER_HUNG -> failOver(master -> pause(master, FAILOVER));
        }
    }

    /** It kills once all that the default type took while there was a file is flushed, and it has taken more since. */
    private void killWithoutItsFile(RedisServer master, Duration life) {
        master.call(commands -> commands.configSet("appendonly", "no"));
        Waiting.until("the default type to be write-through", () -> !stage.defaultIsWriteBehind());
        long noticedAt = System.currentTimeMillis();
        long before = findings.acknowledged(Stage.DEFAULT);
        Waiting.until("its backlog to be flushed", () -> oldestUnflushedAt(Stage.DEFAULT) > noticedAt);
        Waiting.until("more of its writes", () -> findings.acknowledged(Stage.DEFAULT) > before + 20);
        Waiting.pause(life);
        losingState(Stage.WRITE_BEHIND_TYPES, master::restartEmpty);
    }

    /** A flush must succeed meanwhile, and store a like that Redis took just before. */
    private void refuseWrites(Duration outage) {
        LikeHttp instance = stage.instance(random.nextInt(stage.instances.size()));
        long user = 1L + random.nextInt(Integer.MAX_VALUE);
        Waiting.eventually(() -> instance.like(Stage.WRITE_BEHIND, Stage.MARKER, user));
        List<RedisServer> masters = redis.masters();
        masters.forEach(master -> master.call(commands -> commands.configSet("min-replicas-to-write", "9")));
        Waiting.pause(outage);
        Waiting.eventually(instance::flush);
        if (!stage.deployment.database().has(Stage.WRITE_BEHIND, Stage.MARKER, user)) {
            findings.broke("P3: a flush from a read-only Redis left a like out", "user " + user);
        }
        masters.forEach(master -> master.call(commands -> commands.configSet("min-replicas-to-write", "0")));
    }

    private void failOver(Consumer<Server> outage) {
        RedisServer master = master();
        losingState(() -> outage.accept(master));
        Waiting.until(
                "the old master to follow the new one",
                () -> master.info("master_link_status").equals("up"));
        redis.awaitHealthy();
    }

    /** A master that holds a partition, of either type. */
    private RedisServer master() {
        return redis.holderOf(anyPartition());
    }

    private String anyPartition() {
        List<String> partitions = redis.keys(stage.deployment.keyPrefix() + ":*:meta").stream()
                .sorted()
                .toList();
        return partitions.get(random.nextInt(partitions.size()));
    }

    private void losingState(Runnable fault) {
        losingState(
                Stream.concat(
                                Stage.WRITE_BEHIND_TYPES.stream(),
                                Stream.of(Stage.DEFAULT).filter(type -> stage.defaultIsWriteBehind()))
                        .toList(),
                fault);
    }

    /** Only these types may lose changes, and what the service calls flushed just before the loss must survive it. */
    private void losingState(List<String> types, Runnable fault) {
        List<Findings.Loss> losses = types.stream()
                .map(type -> findings.beginLoss(type, oldestUnflushedAt(type)))
                .toList();
        fault.run();
        losses.forEach(Findings.Loss::end);
    }

    private long oldestUnflushedAt(String type) {
        var oldestUnflushedAt = new AtomicLong();
        Waiting.until("the status", () -> {
            long askedAt = System.currentTimeMillis();
            JsonNode age = stage.instance(0).report(type).get("oldestUnflushedSeconds");
            oldestUnflushedAt.set(askedAt - Math.round(age.asDouble(0) * 1000));
            return age.isNumber();
        });
        return oldestUnflushedAt.get();
    }

    private static void kill(Server server, Duration outage) {
        server.kill();
        Waiting.pause(outage);
        server.start();
    }

    private static void pause(Server server, Duration outage) {
        server.pause();
        Waiting.pause(outage);
        server.resume();
    }
}
