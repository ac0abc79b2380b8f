package dev.likes.service;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Database;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** A database whose text ids all read as negative numbers, such as "-7", seen under those numbers in place of their hashes. */
record NamedDatabase(Database stored) implements Database {
    @Override
    public Map<Long, Set<Long>> records(String type) {
        Map<Long, Set<Long>> records = stored.records(type);
        Map<Long, String> items = itemNames(type.split(":", 2)[0]);
        Map<Long, String> users = userNames();
        return records.entrySet().stream()
                .collect(toMap(
                        item -> named(items, item.getKey()),
                        item -> item.getValue().stream()
                                .map(user -> named(users, user))
                                .collect(toSet())));
    }

    @Override
    public Map<Long, Long> counts(String type) {
        Map<Long, Long> counts = stored.counts(type);
        Map<Long, String> items = itemNames(type.split(":", 2)[0]);
        return counts.entrySet().stream().collect(toMap(item -> named(items, item.getKey()), Map.Entry::getValue));
    }

    @Override
    public Map<String, String> settings() {
        return stored.settings();
    }

    @Override
    public boolean has(String type, long bizId, long userId) {
        return records(type).getOrDefault(bizId, Set.of()).contains(userId);
    }

    @Override
    public Map<Long, String> itemNames(String type) {
        return stored.itemNames(type);
    }

    @Override
    public Map<Long, String> userNames() {
        return stored.userNames();
    }

    @Override
    public void insertRecords(String type, long bizId, LongStream userIds) {
        stored.insertRecords(type, bizId, userIds);
    }

    @Override
    public void deleteRecord(String type, long bizId, long userId) {
        stored.deleteRecord(type, bizId, userId);
    }

    @Override
    public void setCount(String type, long bizId, long count) {
        stored.setCount(type, bizId, count);
    }

    @Override
    public long holdersOfBoth(String reaction, String other) {
        return stored.holdersOfBoth(reaction, other);
    }

    @Override
    public void setInTrends(String type, long bizId, String field, long value) {
        stored.setInTrends(type, bizId, field, value);
    }

    @Override
    public long rowsRead() {
        return stored.rowsRead();
    }

    @Override
    public Runnable backUp() {
        return stored.backUp();
    }

    private static long named(Map<Long, String> names, long id) {
        if (id > 0) {
            return id;
        }
        assertThat(names).as("the stored names").containsKey(id);
        return Long.parseLong(names.get(id));
    }
}
