package dev.likes.service.store.mysql;

import dev.likes.service.store.Outbox;
import java.time.Duration;
import java.util.List;
import org.springframework.amqp.core.Message;

final class MySqlOutbox implements Outbox {

    private final OutboxMapper mapper;

    MySqlOutbox(OutboxMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public List<Waiting> oldest(int limit) {
        return mapper.oldest(limit).stream()
                .map(row -> new Waiting(
                        Long.toString(row.id()),
                        new Message(row.messageId(), row.routingKey(), row.body(), row.createdAt())))
                .toList();
    }

    @Override
    public void remove(List<Waiting> confirmed) {
        mapper.delete(Numbers.list(
                confirmed.stream().map(waiting -> Long.valueOf(waiting.key())).toList()));
    }

    @Override
    public boolean isEmpty() {
        return mapper.isEmpty();
    }

    @Override
    public Depth depth() {
        return mapper.depth();
    }

    @Override
    public boolean lease(String owner, Duration time) {
        return mapper.lease(owner, time.toSeconds());
    }

    @Override
    public void release(String owner) {
        mapper.release(owner);
    }
}
