package dev.likes.e2e.faults;

import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One user who keeps reloading a feed of popular items on both instances, and now and then clicks in it. An instance
 * copies what it is asked again and again, so these reads after a write are the ones that local copies answer.
 */
final class FeedReader {

    private static final int ITEMS = 20;
    private static final int RELOADS_PER_CLICK = 3;

    /** An instance gives its copies up if a flush trims changes that it has not read, and only a status makes it read. */
    private static final Duration BETWEEN_RELOADS = Duration.ofMillis(150);

    private final Stage stage;
    private final Client client;
    private final Random random;
    private final List<Client.Key> feed;

    /** The feed runs from the hottest item, which has many pages, to items with one. Other clients write to them all. */
    FeedReader(Stage stage, Client client, String type, long seed) {
        this.stage = stage;
        this.client = client;
        this.random = new Random(seed);
        this.feed = IntStream.range(0, ITEMS)
                .mapToObj(i -> new Client.Key(type, Stage.item(i * i), client.firstUser()))
                .toList();
    }

    void step() {
        if (client.settle()) {
            client.click(feed.get(random.nextInt(ITEMS)));
        }
        LikeHttp other = client.otherInstance();
        for (int i = 0; i < RELOADS_PER_CLICK; i++) {
            client.read(feed, other);
            client.read(feed, stage.instanceOtherThan(other));
            Waiting.pause(BETWEEN_RELOADS);
        }
    }
}
