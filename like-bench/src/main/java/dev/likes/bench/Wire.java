package dev.likes.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.bench.load.Request;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Waiting;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Likes and statuses as one sender puts them on the wire. */
final class Wire {
    /** The site on which the button stands. */
    static final String ORIGIN = "https://www.example.com";

    /** Chromium's, for a request to another origin. */
    private static final String BROWSER = """
            Connection: keep-alive
            sec-ch-ua-platform: "Linux"
            User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36
            sec-ch-ua: "Chromium";v="156", "Not.A/Brand";v="99"
            sec-ch-ua-mobile: ?0
            Accept: */*
            Origin: %1$s
            Sec-Fetch-Site: same-site
            Sec-Fetch-Mode: cors
            Sec-Fetch-Dest: empty
            Referer: %1$s/
            Accept-Encoding: gzip, deflate, br, zstd
            Accept-Language: en-US,en;q=0.9
            """.formatted(ORIGIN).replace("\n", "\r\n");

    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final String JWT_HEADER = BASE64.encodeToString("{\"alg\":\"HS256\"}".getBytes(UTF_8));

    private final Design design;
    private final Sender sender;
    private final Mac signer = Waiting.unchecked(Wire::signer);
    private final long expiry = Instant.now().plus(Duration.ofDays(1)).getEpochSecond();

    Wire(Design design, Sender sender) {
        this.design = design;
        this.sender = sender;
    }

    Request like(long item, long user, Consumer<Boolean> whenAnswered) {
        String bizId = design.variant.item(item);
        return usesBodies()
                ? post("", user, "{\"bizId\":\"" + bizId + "\",\"liked\":true}", whenAnswered)
                : new Request("PUT " + design.route + "/" + bizId + headers(user) + "\r\n", whenAnswered);
    }

    Request vote(Design.Vote vote, Consumer<Boolean> whenAnswered) {
        String reaction = design.variant.reactions().get(vote.reaction());
        return new Request(
                "PUT " + design.route + "/" + vote.item() + "?reaction=" + reaction + headers(vote.user()) + "\r\n",
                whenAnswered);
    }

    /** {@code more} is appended to the query string. */
    Request status(Traffic.Feed feed, String more, long user) {
        return usesBodies()
                ? post("/query", user, feed.inBody(), ok -> {})
                : new Request(
                        "GET " + design.route + "?bizIds=" + feed.inQuery() + more + headers(user) + "\r\n", ok -> {});
    }

    private boolean usesBodies() {
        return sender == Sender.BUTTON || design.variant == Variant.TEXT_IN_BODY;
    }

    private Request post(String path, long user, String json, Consumer<Boolean> whenAnswered) {
        String head = "POST " + design.route + path + headers(user)
                + "Content-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n";
        return sender == Sender.BUTTON ? new Request(head, json, whenAnswered) : new Request(head + json, whenAnswered);
    }

    private String headers(long user) {
        String userId = design.variant.user(user);
        String credentials = sender == Sender.SERVICE
                ? "X-Service-Token: " + Deployment.SERVICE_TOKEN + "\r\nX-User-Id: " + userId
                : "Authorization: Bearer " + jwt(userId);
        return " HTTP/1.1\r\nHost: localhost\r\n" + credentials + "\r\n" + (sender == Sender.BUTTON ? BROWSER : "");
    }

    /** A JWT library would take more CPU from the machine than the request does. */
    private String jwt(String user) {
        String signed = JWT_HEADER + "."
                + BASE64.encodeToString(("{\"sub\":\"" + user + "\",\"exp\":" + expiry + "}").getBytes(UTF_8));
        return signed + "." + BASE64.encodeToString(signer.doFinal(signed.getBytes(UTF_8)));
    }

    private static Mac signer() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Deployment.JWT_SECRET.getBytes(UTF_8), "HmacSHA256"));
        return mac;
    }
}
