package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.store.Destinations;
import dev.likes.service.store.Outbox;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.Message;
import org.springframework.util.StringUtils;

/** Inside a transaction of {@link SqlLedger}, these statements join it. */
final class SqlOutbox implements Outbox, Outbox.Writer, Destinations {

    private final OutboxMapper messages;
    private final DestinationMapper destinations;

    SqlOutbox(OutboxMapper messages, DestinationMapper destinations) {
        this.messages = messages;
        this.destinations = destinations;
    }

    @Override
    public List<Waiting> oldest(String destination, Set<String> exceptKeys, int limit) {
        return waiting(destination, messages.oldest(destination, exceptKeys, limit));
    }

    @Override
    public List<Waiting> surplus(String destination, String routingKey, int kept, int limit) {
        return waiting(destination, messages.surplus(destination, routingKey, kept, limit));
    }

    @Override
    public void edit(String text, UnaryOperator<String> edit) {
        for (OutboxMapper.Key key : messages.having(text)) {
            String body = messages.body(key);
            while (body != null && !messages.replace(key, body, edit.apply(body))) {
                body = messages.body(key);
            }
        }
    }

    @Override
    public void remove(List<Waiting> confirmed) {
        messages.delete(
                confirmed.get(0).message().destination(),
                SqlValues.list(confirmed.stream()
                        .map(waiting -> Long.valueOf(waiting.key()))
                        .toList()));
    }

    @Override
    public Depth depth(String destination) {
        return messages.depth(destination);
    }

    @Override
    public List<Entry> destinations() {
        return destinations.all().stream()
                .map(row -> new Entry(
                        row.name(),
                        List.of(StringUtils.commaDelimitedListToStringArray(row.types())),
                        row.wantedAt(),
                        row.lastError()))
                .toList();
    }

    @Override
    public void want(String name, List<String> types, long now) {
        destinations.want(name, String.join(",", types), now);
    }

    @Override
    public void noteError(String name, @Nullable String error) {
        destinations.noteError(name, requireNonNullElse(error, ""));
    }

    @Override
    public void forget(String name) {
        destinations.delete(name);
    }

    @Override
    public void enqueue(List<Message> added) {
        added.forEach(messages::insert);
    }

    private static List<Waiting> waiting(String destination, List<OutboxMapper.Row> rows) {
        return rows.stream()
                .map(row -> new Waiting(
                        Long.toString(row.id()),
                        new Message(destination, row.messageId(), row.routingKey(), row.body(), row.createdAt())))
                .toList();
    }
}
