package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.likes.service.model.IdKind;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.StoreId;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.transaction.support.TransactionTemplate;

final class SqlCatalog implements Catalog {

    private final TypeMapper types;
    private final PartitionMapper partitions;
    private final TransactionTemplate transactions;

    SqlCatalog(TypeMapper types, PartitionMapper partitions, TransactionTemplate transactions) {
        this.types = types;
        this.partitions = partitions;
        this.transactions = transactions;
    }

    @Override
    public StoreId storeId() {
        return new StoreId(types.storeId());
    }

    @Override
    public String idKey(String candidate) {
        if (types.idKey() == null) {
            types.offerIdKey(candidate);
        }
        return requireNonNull(types.idKey());
    }

    @Override
    public List<Reactions.Named> reactionsEver(int typeId) {
        return types.reactions(typeId);
    }

    @Override
    public IdKind userIds() {
        return types.userIds();
    }

    @Override
    public void setUserIds(IdKind kind) {
        types.setUserIds(kind);
    }

    @Override
    public int reactionId(int typeId, String name) {
        if (types.reactionId(typeId, name) == null) {
            types.addReaction(typeId, name);
        }
        return -requireNonNull(types.reactionId(typeId, name));
    }

    @Override
    public int register(Entry type, int count) {
        Integer id = types.idOf(type.name());
        if (id != null) {
            return id;
        }
        try {
            return requireNonNull(transactions.execute(status -> {
                types.add(TypeMapper.Row.of(type));
                int added = requireNonNull(types.idOf(type.name()));
                PartitionState.initial(count).forEach(state -> partitions.insert(added, state));
                return added;
            }));
        } catch (DuplicateKeyException addedByAnotherInstance) {
            return register(type, count);
        }
    }

    @Override
    public List<Entry> types() {
        return types.selectByMap(Map.of()).stream()
                .sorted(Comparator.comparingInt(TypeMapper.Row::id))
                .map(TypeMapper.Row::entry)
                .toList();
    }

    @Override
    public Map<Integer, List<PartitionState>> partitions() {
        return partitions.all().stream()
                .collect(groupingBy(PartitionMapper.Row::typeId, mapping(PartitionMapper.Row::state, toList())));
    }

    @Override
    public void update(Entry type) {
        types.updateById(TypeMapper.Row.of(type));
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(types.nowMillis());
    }

    @Override
    public void retire(int typeId) {
        partitions.retire(typeId);
    }

    @Override
    public void repartition(int typeId, int count) {
        transactions.executeWithoutResult(status -> {
            List<PartitionState> successors = PartitionState.successors(states(partitions.lockAll(typeId)), count);
            if (!successors.isEmpty()) {
                partitions.deleteAll(typeId);
                successors.forEach(state -> partitions.insert(typeId, state));
            }
        });
    }

    private static List<PartitionState> states(List<PartitionMapper.Row> rows) {
        return rows.stream().map(PartitionMapper.Row::state).toList();
    }
}
