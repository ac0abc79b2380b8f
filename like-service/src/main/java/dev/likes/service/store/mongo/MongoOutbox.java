package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Outbox;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

record MongoOutbox(Mongo mongo) implements Outbox, Destinations {

    @Override
    public List<Waiting> oldest(String destination, Set<String> exceptKeys, int limit) {
        return find(
                and(waitingFor(destination), Filters.nin("routingKey", exceptKeys)),
                Sorts.ascending("order"),
                0,
                limit);
    }

    @Override
    public List<Waiting> surplus(String destination, String routingKey, int kept, int limit) {
        return find(and(waitingFor(destination), eq("routingKey", routingKey)), Sorts.descending("order"), kept, limit);
    }

    @Override
    public void edit(String text, UnaryOperator<String> edit) {
        mongo.on(Documents.OUTBOX, messages -> {
            for (Document found : messages.find(Filters.regex("body", Pattern.quote(text)))) {
                Bson key = eq("_id", found.get("_id"));
                for (Document message = found;
                        message != null;
                        message = messages.find(key).first()) {
                    String body = message.getString("body");
                    if (mongo.update(
                            Documents.OUTBOX, and(key, eq("body", body)), Updates.set("body", edit.apply(body)))) {
                        break;
                    }
                }
            }
            return messages;
        });
    }

    @Override
    public void remove(List<Waiting> confirmed) {
        Bson keys = Filters.in("_id", confirmed.stream().map(Waiting::key).toList());
        mongo.on(Documents.OUTBOX, all -> all.deleteMany(keys));
    }

    @Override
    public Depth depth(String destination) {
        var indexed = new CountOptions().hint(Documents.MESSAGES_BY_DESTINATION);
        long messages = mongo.on(Documents.OUTBOX, all -> all.countDocuments(waitingFor(destination), indexed));
        return oldest(destination, 1).stream()
                .map(first -> new Depth(messages, first.message().createdAt()))
                .findFirst()
                .orElse(new Depth(0, 0));
    }

    @Override
    public List<Entry> destinations() {
        return mongo.read(Documents.DESTINATIONS, MongoCollection::find, MongoOutbox::entry);
    }

    @Override
    public void want(String name, List<String> types, long now) {
        Bson wanted = Updates.combine(Updates.set("types", types), Updates.set("wantedAt", now));
        mongo.on(Documents.DESTINATIONS, all -> all.updateOne(eq("name", name), wanted, Mongo.UPSERT));
    }

    @Override
    public void noteError(String name, @Nullable String error) {
        mongo.update(Documents.DESTINATIONS, eq("name", name), Updates.set("lastError", error));
    }

    @Override
    public void forget(String name) {
        mongo.on(Documents.DESTINATIONS, all -> all.deleteOne(eq("name", name)));
    }

    private static Entry entry(Document destination) {
        return new Entry(
                destination.getString("name"),
                destination.getList("types", String.class),
                destination.getLong("wantedAt"),
                destination.getString("lastError"));
    }

    private List<Waiting> find(Bson filter, Bson order, int skip, int limit) {
        return mongo.read(
                Documents.OUTBOX,
                all -> all.find(filter)
                        .hint(Documents.MESSAGES_BY_DESTINATION)
                        .sort(order)
                        .skip(skip)
                        .limit(limit),
                Documents::waiting);
    }

    private static Bson waitingFor(String destination) {
        return eq("destination", Documents.destination(destination));
    }
}
