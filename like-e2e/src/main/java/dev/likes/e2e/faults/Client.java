package dev.likes.e2e.faults;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.TextHttp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Gives and takes back likes and votes for users of its own, one request at a time, so it always knows what each of them must see. It
 * checks every reply against that. A refused write is put aside and repeated later, as the API asks.
 */
final class Client {

    private static final int USERS = 200;
    private static final int USERS_OF_TEXT = 50;
    private static final long ROOM_FOR_USERS = 1_000_000_000;
    private static final long FIRST_USER = 1_700_000_000_000_000_000L;

    private final Stage stage;
    private final Findings findings;
    private final Requests requests;
    private final ListChecks lists;
    private final Random random;
    private final long firstUser;
    private final Map<Key, Write> acknowledged = new HashMap<>();
    private final Map<Key, Click> unsettled = new LinkedHashMap<>();
    private final List<Key> keys = new ArrayList<>();
    private long newcomers;
    private LikeHttp lastAsked;

    record Key(String type, long item, long user) {

        String bizId() {
            return Spelling.item(type, item);
        }

        String userId() {
            return Spelling.user(type, user);
        }
    }

    /** What the user holds after a write. */
    record Write(String held, long sentAt, long acknowledgedAt) {}

    private record Click(String reaction, boolean given, long firstSentAt) {

        String applyTo(String held) {
            if (given) {
                return reaction;
            }
            return held.equals(reaction) ? Reactions.NONE : held;
        }
    }

    Client(Stage stage, Findings findings, int index, long seed) {
        this.stage = stage;
        this.findings = findings;
        this.random = new Random(seed);
        this.requests = new Requests(findings);
        this.lists = new ListChecks(this, findings, random);
        this.lastAsked = stage.instance(0);
        this.firstUser = FIRST_USER + index * ROOM_FOR_USERS;
    }

    /** The last acknowledged write of each pair. */
    Map<Key, Write> acknowledged() {
        return acknowledged;
    }

    long firstUser() {
        return firstUser;
    }

    /** The pairs of that key's type and user that it has written. */
    List<Key> keysOfUser(Key key) {
        return keys.stream()
                .filter(each -> each.user() == key.user() && each.type().equals(key.type()))
                .toList();
    }

    /** Whether the user is its own, and no write with an unknown outcome is open. */
    boolean isSureOf(Key key) {
        return key.user() >= firstUser && key.user() < firstUser + ROOM_FOR_USERS && !unsettled.containsKey(key);
    }

    Write last(Key key) {
        return acknowledged.getOrDefault(key, new Write(Reactions.NONE, 0, 0));
    }

    /** Not the one that its last write went to. */
    LikeHttp otherInstance() {
        return stage.instanceOtherThan(lastAsked);
    }

    void step() {
        Key key = pick();
        if (unsettled.containsKey(key)) {
            return;
        }
        if (random.nextInt(100) == 0) {
            race();
        } else if (random.nextInt(20) == 0) {
            read(List.of(key), stage.anyInstance(random));
        } else {
            writeAndLookBack(key, anyClick(key.type()));
        }
    }

    void click(Key key) {
        write(key, anyClick(key.type()));
    }

    /** One status query, for pairs of one type and user. */
    void read(List<Key> pairs, LikeHttp from) {
        Key first = pairs.get(0);
        String ids = pairs.stream().map(key -> TextHttp.encode(key.bizId())).collect(joining(","));
        JsonNode reply = requests.send(() -> new TextHttp(from, first.type())
                .as(first.userId())
                .get("/api/v1/likes/" + first.type() + "?bizIds=" + ids));
        for (int i = 0; reply != null && i < pairs.size(); i++) {
            Key key = pairs.get(i);
            String seen =
                    findings.onlyOne(key, Reactions.heldIn(reply.get("items").get(i), key.type()));
            if (isSureOf(key) && !seen.equals(last(key).held())) {
                surprise(key, seen, "P2: a status query denied an acknowledged write");
            }
        }
    }

    /** Repeats the refused writes, and says whether all are now acknowledged. */
    boolean settle() {
        boolean answered = true;
        while (answered && !unsettled.isEmpty()) {
            answered = repeatOne();
        }
        return unsettled.isEmpty();
    }

    /** Half of the time a pair that it has written before. Otherwise a few items are hot, and most are cold. */
    private Key pick() {
        if (!keys.isEmpty() && random.nextBoolean()) {
            int among = random.nextBoolean() ? keys.size() : Math.min(keys.size(), 100);
            return keys.get(keys.size() - 1 - random.nextInt(among));
        }
        int item = (int) (Math.pow(random.nextDouble(), 5) * Stage.ITEMS);
        String type = Stage.TYPES.get(random.nextInt(Stage.TYPES.size()));
        return new Key(
                type, Stage.item(item), firstUser + (type.equals(Stage.TEXT) ? textUser() : random.nextInt(USERS)));
    }

    /** Some are new, so that every fault meets names that the store does not have yet. */
    private long textUser() {
        return random.nextInt(8) == 0 ? USERS_OF_TEXT + newcomers++ : random.nextInt(USERS_OF_TEXT);
    }

    private void writeAndLookBack(Key key, Click click) {
        JsonNode reply = write(key, click);
        if (reply == null) {
            return;
        }
        if (random.nextInt(8) == 0) {
            read(List.of(key), otherInstance());
        } else if (random.nextInt(50) == 0) {
            boolean isNew = click.given() && reply.get("changed").booleanValue();
            lists.checkOne(
                    otherInstance(),
                    key,
                    click.reaction(),
                    isNew ? OptionalLong.of(click.firstSentAt()) : OptionalLong.empty());
        }
        if (!unsettled.isEmpty()) {
            repeatOne();
        }
    }

    private Click anyClick(String type) {
        List<String> reactions = Reactions.of(type);
        return new Click(
                reactions.get(random.nextInt(reactions.size())), random.nextInt(3) > 0, System.currentTimeMillis());
    }

    private boolean repeatOne() {
        Map.Entry<Key, Click> oldest = unsettled.entrySet().iterator().next();
        return write(oldest.getKey(), oldest.getValue()) != null;
    }

    /** The reply, or null if the write has to be repeated. */
    private @Nullable JsonNode write(Key key, Click click) {
        JsonNode reply = send(key, click);
        boolean repeated = unsettled.remove(key) != null;
        if (reply == null) {
            unsettled.put(key, click);
            return null;
        }
        String before = last(key).held();
        String after = findings.onlyOne(key, Reactions.heldIn(reply, key.type()));
        if (!click.applyTo(after).equals(after)) {
            findings.broke("P1: a write's reply denied that write", key + " " + click + " " + reply);
        }
        if (!after.equals(click.applyTo(before))
                || (!repeated && reply.get("changed").booleanValue() == after.equals(before))) {
            surprise(key, after, "P1: a write found another state than the last one acknowledged");
        }
        if (acknowledged.put(key, new Write(after, click.firstSentAt(), System.currentTimeMillis())) == null) {
            keys.add(key);
        }
        requireNonNull(findings.acknowledged.get(key.type())).increment();
        return reply;
    }

    /** All clients vote as this one user, so nobody knows which vote is the last. There is never more than one. */
    private void race() {
        var key = new Key(Stage.EXCLUSIVE, Stage.MARKER, 1);
        JsonNode reply = send(key, anyClick(key.type()));
        if (reply != null) {
            findings.onlyOne(key, Reactions.heldIn(reply, key.type()));
            if (reply.get("counts").valueStream().mapToLong(JsonNode::longValue).sum() > 1) {
                findings.broke("P9: one user's votes were counted twice", reply.toString());
            }
        }
    }

    private void surprise(Key key, String seen, String promise) {
        Write last = last(key);
        if (findings.excuses(key.type(), last.sentAt(), last.acknowledgedAt())) {
            findings.lost.increment();
            acknowledged.put(key, new Write(seen, last.sentAt(), last.acknowledgedAt()));
        } else {
            findings.broke(promise, key + " after " + last);
        }
    }

    private @Nullable JsonNode send(Key key, Click click) {
        lastAsked = stage.anyInstance(random);
        var instance = new TextHttp(lastAsked, key.type());
        if (key.type().equals(Stage.EXCLUSIVE)) {
            return requests.send(() -> instance.react(key.bizId(), key.userId(), click.reaction(), click.given()));
        }
        return requests.send(() -> key.type().equals(Stage.TEXT) && random.nextBoolean()
                ? instance.setByBody(key.bizId(), key.userId(), click.given())
                : instance.setByPath(key.bizId(), key.userId(), click.given()));
    }
}
