package dev.likes.e2e.faults;

import static dev.likes.testkit.Waiting.inParallel;

import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** The clients, the feed readers and the moderators, each on a thread of its own from the start until they are stopped. */
final class Crowd implements AutoCloseable {

    private static final int MODERATORS = 3;

    /** Once a fault has had its share of the writes, clients rest between requests, and leave a restart some CPU. */
    private static final Duration REST = Duration.ofSeconds(3);

    private final Findings findings;
    private final List<Member> members = new ArrayList<>();
    private final List<Moderator> moderators = new ArrayList<>();
    private final CompletableFuture<?> working;
    private volatile long restAfterWrites = Long.MAX_VALUE;
    private volatile boolean done;

    private record Member(Client client, Runnable step) {}

    Crowd(Stage stage, Findings findings, int clients, Random random) {
        this.findings = findings;
        for (int i = 0; i < clients; i++) {
            var client = new Client(stage, findings, i, random.nextLong());
            members.add(new Member(client, client::step));
        }
        // Feed readers are there to check local copies.
        for (String type : Stage.TYPES) {
            var client = new Client(stage, findings, members.size(), random.nextLong());
            members.add(new Member(client, new FeedReader(stage, client, type, random.nextLong())::step));
        }
        for (int i = 0; i < MODERATORS; i++) {
            var moderator = new Moderator(stage, findings, i, random.nextLong());
            moderators.add(moderator);
            members.add(new Member(new Client(stage, findings, members.size(), random.nextLong()), moderator::step));
        }
        working = CompletableFuture.runAsync(
                () -> inParallel(members.size(), members.size(), i -> work(members.get(i))),
                work -> new Thread(work, "clients").start());
    }

    /** They slow down once this many writes have been acknowledged in all. */
    void restAfter(long writes) {
        restAfterWrites = writes;
    }

    /** Lets them repeat what was refused, and returns the last acknowledged write of each pair. */
    Map<Client.Key, Client.Write> finish() {
        done = true;
        working.join();
        moderators.forEach(Moderator::checkStore);
        Map<Client.Key, Client.Write> acknowledged = new HashMap<>();
        members.forEach(member -> acknowledged.putAll(member.client().acknowledged()));
        return acknowledged;
    }

    @Override
    public void close() {
        done = true;
    }

    private Member work(Member member) {
        while (!done) {
            try {
                member.step().run();
            } catch (RuntimeException unreadable) {
                findings.broke("API: a reply was not in the documented form", unreadable.toString());
            }
            if (findings.acknowledgedInAll() > restAfterWrites) {
                Waiting.pause(REST);
            }
        }
        Waiting.until("refused writes to be taken", member.client()::settle);
        return member;
    }
}
