package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.ItemTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;

record MongoItems(Mongo mongo) implements ItemTable.Writer {

    private static final int ITEMS_PER_SUM = 20_000;

    @Override
    public List<Row> rows(BizType type, Collection<Long> items) {
        return find(and(eq("type", type.id()), in("bizId", items)), Documents.COUNT_KEY, items.size());
    }

    @Override
    public List<Row> rowsAfter(BizType type, long afterBizId, int limit) {
        return find(and(eq("type", type.id()), gt("bizId", afterBizId)), Documents.COUNT_KEY, limit);
    }

    @Override
    public List<Row> ownedBy(long userId, int limit) {
        return find(eq("owner", userId), Documents.ITEMS_BY_OWNER, limit);
    }

    @Override
    public List<Integer> typesOwnedBy(long userId) {
        return mongo.on(
                Documents.ITEMS,
                all -> all.distinct("type", eq("owner", userId), Integer.class).into(new ArrayList<>()));
    }

    @Override
    public long received(Reaction reaction, long userId) {
        Bson owned =
                and(eq("owner", userId), eq("type", reaction.type().id()), ne("state", ItemRule.State.HIDDEN.name()));
        Bson onlyIds = Projections.fields(Projections.include("bizId"), Projections.excludeId());
        List<Long> items = mongo.read(
                Documents.ITEMS,
                all -> all.find(owned).hint(Documents.ITEMS_BY_OWNER).projection(onlyIds),
                item -> item.getLong("bizId"));
        return Chunks.of(items, ITEMS_PER_SUM).stream()
                .map(some -> List.of(
                        Aggregates.match(and(eq("type", reaction.recordsId()), in("bizId", some))),
                        Aggregates.group(null, Accumulators.sum("sum", "$count"))))
                .flatMap(stages -> mongo
                        .read(
                                Documents.COUNTS,
                                all -> all.aggregate(stages).hint(Documents.COUNT_KEY),
                                sum -> sum.get("sum", Number.class))
                        .stream())
                .mapToLong(Number::longValue)
                .sum();
    }

    @Override
    public void saveRules(BizType type, Map<Long, ItemRule> rules) {
        mongo.write(
                Documents.ITEMS,
                rules.entrySet().stream()
                        .map(item -> Row.of(type, item.getKey(), item.getValue()))
                        .map(row -> new UpdateOneModel<>(
                                and(eq("type", row.typeId()), eq("bizId", row.bizId())),
                                new Document(
                                        "$set",
                                        new Document("state", row.state().name())
                                                .append("owner", row.owner())
                                                .append("intoId", row.intoId())
                                                .append("intoName", row.intoName())),
                                new UpdateOptions().upsert(true).hint(Documents.COUNT_KEY))));
    }

    private List<Row> find(Bson filter, Bson index, int limit) {
        return mongo.read(
                Documents.ITEMS,
                all -> all.find(filter).hint(index).sort(index).limit(limit),
                item -> new Row(
                        item.getInteger("type"),
                        item.getLong("bizId"),
                        ItemRule.State.valueOf(item.getString("state")),
                        item.getLong("owner"),
                        item.getLong("intoId"),
                        item.get("intoName", Binary.class).getData()));
    }
}
