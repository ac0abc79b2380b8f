package dev.likes.service.store.sql;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.ItemTable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Items' rules, whose literals depend on the dialect. */
record SqlItems(ItemMapper mapper, Dialect dialect) implements ItemTable.Writer {

    @Override
    public List<Row> rows(BizType type, Collection<Long> items) {
        return SqlValues.inChunks(items, chunk -> mapper.find(type.id(), SqlValues.list(chunk)))
                .toList();
    }

    @Override
    public List<Row> rowsAfter(BizType type, long afterBizId, int limit) {
        return mapper.after(type.id(), afterBizId, limit);
    }

    @Override
    public List<Row> ownedBy(long userId, int limit) {
        return mapper.ownedBy(userId, limit);
    }

    @Override
    public List<Integer> typesOwnedBy(long userId) {
        return mapper.typesOwnedBy(userId);
    }

    @Override
    public long received(Reaction reaction, long userId) {
        return mapper.received(reaction, userId);
    }

    @Override
    public void saveRules(BizType type, Map<Long, ItemRule> rules) {
        for (var chunk : SqlValues.chunks(new TreeMap<>(rules).entrySet())) {
            mapper.save(SqlValues.items(
                    dialect,
                    chunk.stream()
                            .map(item -> Row.of(type, item.getKey(), item.getValue()))
                            .toList()));
        }
    }
}
