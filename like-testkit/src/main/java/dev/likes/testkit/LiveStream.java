package dev.likes.testkit;

import static java.util.stream.Collectors.joining;

import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a stream of live counts as a browser's {@code EventSource} does, but never reconnects. It takes no thread. */
public final class LiveStream implements AutoCloseable {

    private static final JsonMapper JSON = new JsonMapper();

    private final int status;
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final Map<String, JsonNode> latest = new HashMap<>();
    private int eventsInLatest;
    private volatile boolean ended;

    private LiveStream(int status) {
        this.status = status;
    }

    /** Returns once the reply's headers have come. A refused stream has no events, and soon ends. */
    public static LiveStream open(Http caller, String type, Collection<String> bizIds) {
        String ids = bizIds.stream().map(TextHttp::encode).collect(joining(","));
        var response = caller.with("Accept", "text/event-stream")
                .exchange(
                        "GET",
                        "/api/v1/live/" + type + "?bizIds=" + ids,
                        HttpRequest.BodyPublishers.noBody(),
                        HttpResponse.BodyHandlers.ofPublisher());
        var stream = new LiveStream(response.statusCode());
        response.body().subscribe(HttpResponse.BodySubscribers.fromLineSubscriber(stream.new Lines()));
        return stream;
    }

    public int status() {
        return status;
    }

    /** The data of each {@code counts} event so far. */
    public List<JsonNode> events() {
        return events.stream().map(JSON::readTree).toList();
    }

    /** Each item as the stream last gave it, by id. */
    public synchronized Map<String, JsonNode> latest() {
        for (; eventsInLatest < events.size(); eventsInLatest++) {
            for (JsonNode item : JSON.readTree(events.get(eventsInLatest)).get("items")) {
                latest.put(item.get("bizId").stringValue(), item);
            }
        }
        return Map.copyOf(latest);
    }

    /** Whether either side has closed it, or the connection broke. */
    public boolean ended() {
        return ended;
    }

    @Override
    public void close() {
        ended = true;
        subscription.join().cancel();
    }

    /** An event counts only once its closing blank line has come, so one that was cut off is dropped. */
    private final class Lines implements Flow.Subscriber<String> {

        private final List<String> data = new ArrayList<>();
        private String name = "";

        @Override
        public void onSubscribe(Flow.Subscription lines) {
            subscription.complete(lines);
            lines.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(String line) {
            if (line.startsWith("event:")) {
                name = line.substring("event:".length()).strip();
            } else if (line.startsWith("data:")) {
                data.add(line.substring("data:".length()));
            } else if (line.isEmpty()) {
                if (name.equals("counts")) {
                    events.add(String.join("\n", data));
                }
                name = "";
                data.clear();
            }
        }

        @Override
        public void onError(Throwable broken) {
            ended = true;
        }

        @Override
        public void onComplete() {
            ended = true;
        }
    }
}
