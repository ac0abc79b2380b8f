package dev.likes.e2e.faults;

import static dev.likes.testkit.TextHttp.encode;

import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.TextHttp;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a list straight after one client's write, and compares it with all that this client was told. */
final class ListChecks {

    private static final int PAGE = 100;
    private static final int LIKERS_PAGE = 30;
    private static final int NEWEST_LIKERS = 10;

    private final Client client;
    private final Findings findings;
    private final Requests requests;
    private final Random random;

    ListChecks(Client client, Findings findings, Random random) {
        this.client = client;
        this.findings = findings;
        this.requests = new Requests(findings);
        this.random = random;
    }

    /** {@code givenSince} is a time before the write, if the write gave that reaction anew. */
    void checkOne(LikeHttp instance, Client.Key key, String reaction, OptionalLong givenSince) {
        switch (random.nextInt(3)) {
            case 0 -> checkLikesOfUser(instance, key, reaction);
            case 1 -> checkLikers(instance, key, reaction, givenSince);
            default -> checkNewestLikers(instance, key);
        }
    }

    /** Only this client writes as the user, so it knows the whole list. */
    private void checkLikesOfUser(LikeHttp instance, Client.Key key, String reaction) {
        Http user = new TextHttp(instance, key.type()).as(key.userId());
        JsonNode page = read(user, "/api/v1/me/likes/" + key.type() + query(PAGE, reaction));
        if (page != null) {
            List<Client.Key> listed = numbers(key, page.get("items").findValues("bizId").stream())
                    .map(item -> new Client.Key(key.type(), item, key.user()))
                    .toList();
            compare("\"my likes\"", reaction, listed, isLast(page) ? client.keysOfUser(key) : List.of());
        }
    }

    /** Others' likes push this one down, so it must be on the first page only if the page reaches back past it. */
    private void checkLikers(LikeHttp instance, Client.Key key, String reaction, OptionalLong givenSince) {
        JsonNode page = read(
                instance.service(),
                "/api/v1/likes/" + key.type() + "/" + encode(key.bizId()) + "/users" + query(LIKERS_PAGE, reaction));
        if (page != null) {
            boolean reaches = isLast(page) || (givenSince.isPresent() && reachesBackPast(page, givenSince.getAsLong()));
            compare(
                    "an item's likers",
                    reaction,
                    likers(key, page.get("items").findValues("userId").stream()),
                    reaches ? List.of(key) : List.of());
        }
    }

    private void checkNewestLikers(LikeHttp instance, Client.Key key) {
        JsonNode status = read(
                instance.service(),
                "/api/v1/likes/" + key.type() + "?likers=" + NEWEST_LIKERS + "&bizIds=" + encode(key.bizId()));
        if (status != null) {
            List<Client.Key> listed =
                    likers(key, status.requiredAt("/items/0/likers").valueStream());
            compare(
                    "a status's likers",
                    Reactions.of(key.type()).get(0),
                    listed,
                    listed.size() < NEWEST_LIKERS ? List.of(key) : List.of());
        }
    }

    /** {@code covered} are the pairs that the list must have, if they hold the reaction. */
    private void compare(String list, String reaction, List<Client.Key> listed, List<Client.Key> covered) {
        findings.listsChecked.increment();
        if (Set.copyOf(listed).size() < listed.size()) {
            findings.broke("P1: " + list + " had a like twice", listed.toString());
        }
        for (Client.Key key : Stream.concat(listed.stream(), covered.stream())
                .filter(client::isSureOf)
                .distinct()
                .toList()) {
            Client.Write last = client.last(key);
            if (listed.contains(key) != last.held().equals(reaction)
                    && !findings.excuses(key.type(), last.sentAt(), last.acknowledgedAt())) {
                findings.broke(
                        "P10: " + list + (listed.contains(key) ? " had a like that was not held" : " lacked a like"),
                        reaction + " of " + key + " after " + last + ", at " + System.currentTimeMillis());
            }
        }
    }

    private @Nullable JsonNode read(Http caller, String path) {
        return requests.send(() -> caller.get(path));
    }

    private static List<Client.Key> likers(Client.Key of, Stream<JsonNode> userIds) {
        return numbers(of, userIds)
                .map(user -> new Client.Key(of.type(), of.item(), user))
                .toList();
    }

    private static Stream<Long> numbers(Client.Key of, Stream<JsonNode> ids) {
        return ids.map(id -> Spelling.numberIn(of.type(), id.stringValue()));
    }

    private static boolean isLast(JsonNode page) {
        return page.get("next").isNull();
    }

    private static boolean reachesBackPast(JsonNode page, long millis) {
        return page.get("items").findValues("likedAt").stream()
                .anyMatch(time -> Instant.parse(time.stringValue()).toEpochMilli() < millis);
    }

    private static String query(int limit, String reaction) {
        return "?limit=" + limit + (reaction.equals(Reactions.LIKE) ? "" : "&reaction=" + reaction);
    }
}
