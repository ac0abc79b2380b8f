package dev.likes.e2e.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The ways in which the run breaks things. */
enum Fault {
    KILL_INSTANCE,
    KILL_REDIS,
    /** Redis runs without its append-only file for a while, and is then killed. The default type may lose nothing. */
    KILL_FORGETFUL_REDIS,
    PAUSE_REDIS,
    KILL_STORE,
    PAUSE_STORE,
    KILL_BROKER,
    PAUSE_BROKER,
    /** The webhook's receiver refuses connections. */
    KILL_RECEIVER,
    /** It takes requests and answers none, at times for longer than the service waits. */
    PAUSE_RECEIVER,
    EMPTY_REDIS,
    RESTORE_REDIS,
    /** Redis refuses every write, and answers reads. */
    READ_ONLY_REDIS,
    /** The store's primary stays up, read-only, and its address leads to a new primary. */
    SWITCH_STORE,
    /** Moves the slots of a few partitions, with their keys, to other masters of a cluster. */
    RESHARD,
    /** One more instance starts with the next of the {@link WrongStarts}. */
    WRONG_START,
    /** Kills a master that has a replica. */
    FAIL_OVER,
    /** Freezes a master until its replica has taken over. */
    FAIL_OVER_HUNG;

    /** The kinds that fit these values of {@code --redis} and {@code --store}. */
    static List<Fault> kindsFor(String redis, String store) {
        return Stream.of(values())
                .filter(kind -> switch (kind) {
                    case KILL_REDIS, KILL_FORGETFUL_REDIS, PAUSE_REDIS, RESTORE_REDIS -> redis.equals("single");
                    case FAIL_OVER, FAIL_OVER_HUNG -> redis.equals("cluster") || redis.equals("sentinel");
                    case RESHARD -> redis.equals("cluster");
                    case EMPTY_REDIS, READ_ONLY_REDIS -> !redis.equals("none");
                    case KILL_STORE, PAUSE_STORE, SWITCH_STORE -> !store.equals("sqlite");
                    default -> true;
                })
                .toList();
    }

    /** Rounds of every kind, each round in its own random order. */
    static List<Fault> schedule(List<Fault> kinds, int length, Random random) {
        List<Fault> schedule = new ArrayList<>();
        while (schedule.size() < length) {
            List<Fault> round = new ArrayList<>(kinds);
            Collections.shuffle(round, random);
            schedule.addAll(round);
        }
        return schedule.subList(0, length);
    }
}
