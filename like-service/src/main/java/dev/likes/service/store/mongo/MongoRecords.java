package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.or;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.DeleteOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Every query names its index. "After this key" is asked as one plain range for each field, which never needs a sort. */
record MongoRecords(Mongo mongo) implements Records.Writer {

    /** Planning an {@code $or} takes time for each of its branches. */
    private static final int BRANCHES_PER_QUERY = 100;

    private static final int KEYS_PER_HOP = 2000;
    private static final Bson ANY_ORDER = new Document();

    @Override
    public Map<Long, ItemCount> counts(Reaction reaction, Collection<Long> items) {
        return find(Documents.COUNTS, Documents.COUNT_KEY, ANY_ORDER, items.size(), ofItems(reaction, items))
                .map(Documents::count)
                .collect(toMap(ItemCount::bizId, count -> count));
    }

    @Override
    public Map<Long, Long> tally(Reaction reaction, Collection<Long> items) {
        List<Bson> stages = List.of(
                Aggregates.match(ofItems(reaction, items)),
                Aggregates.group("$bizId", Accumulators.sum("records", 1L)));
        return mongo
                .read(Documents.RECORDS, all -> all.aggregate(stages).hint(Documents.RECORD_KEY), sum -> sum)
                .stream()
                .collect(toMap(sum -> sum.getLong("_id"), sum -> sum.getLong("records")));
    }

    @Override
    public Map<LikeKey, Like> existing(Reaction reaction, Collection<LikeKey> keys) {
        return inAnyOf(filtersFor(reaction, keys), keys.size()).collect(toMap(Like::key, like -> like));
    }

    @Override
    public List<Like> inPages(Reaction reaction, Collection<Page> pages, int limit) {
        Stream<Bson> ranges = pages.stream()
                .map(page -> and(
                        ofItem(reaction, page.bizId()),
                        gte("userHash", page.firstHash()),
                        lte("userHash", page.lastHash())));
        return inAnyOf(ranges, limit).distinct().limit(limit).toList();
    }

    @Override
    public List<Like> scan(Reaction reaction, LikeKey after, int limit) {
        Bson item = ofItem(reaction, after.bizId());
        return records(
                Documents.RECORD_KEY,
                Documents.RECORD_KEY,
                limit,
                and(item, eq("userHash", after.userHash()), gt("userId", after.userId())),
                and(item, gt("userHash", after.userHash())),
                itemsAfter(reaction, after.bizId()));
    }

    @Override
    public List<Like> likesOfUser(Reaction reaction, long userId, After after, int limit) {
        Bson user = and(eq("type", reaction.recordsId()), eq("userId", userId));
        return newestFirst(Documents.RECORDS_BY_USER, user, "bizId", after, limit);
    }

    @Override
    public List<Like> likersOfItem(Reaction reaction, long bizId, After after, int limit) {
        return newestFirst(Documents.RECORDS_BY_ITEM, ofItem(reaction, bizId), "userId", after, limit);
    }

    @Override
    public List<ItemCount> top(Reaction reaction, int limit) {
        Bson liked = and(eq("type", reaction.recordsId()), gt("count", 0));
        return find(Documents.COUNTS, Documents.COUNTS_BY_SIZE, Sorts.descending("count", "bizId"), limit, liked)
                .map(Documents::count)
                .toList();
    }

    @Override
    public List<Long> countedItems(Reaction reaction, long afterBizId, int limit) {
        return itemIds(Documents.COUNTS, Documents.COUNT_KEY, itemsAfter(reaction, afterBizId), limit);
    }

    @Override
    public List<Long> unlikedItems(Reaction reaction, long afterBizId, int limit) {
        return itemIds(
                Documents.COUNTS,
                Documents.COUNTS_BY_SIZE,
                and(itemsAfter(reaction, afterBizId), eq("count", 0)),
                limit);
    }

    @Override
    public List<Integer> reactionsOfUser(List<Integer> recordsIds, long userId) {
        List<Bson> stages =
                List.of(Aggregates.match(and(in("type", recordsIds), eq("userId", userId))), Aggregates.group("$type"));
        return mongo.read(
                Documents.RECORDS,
                all -> all.aggregate(stages).hint(Documents.RECORDS_BY_USER),
                type -> type.getInteger("_id"));
    }

    /** It hops over the rest of an item that has many records. */
    @Override
    public List<Long> recordedItems(Reaction reaction, long afterBizId, int limit) {
        List<Long> items = new ArrayList<>();
        for (long last = afterBizId; items.size() < limit; last = items.get(items.size() - 1)) {
            if (!items.addAll(
                    itemIds(Documents.RECORDS, Documents.RECORD_KEY, itemsAfter(reaction, last), KEYS_PER_HOP))) {
                break;
            }
        }
        return items.subList(0, Math.min(limit, items.size()));
    }

    @Override
    public void insert(Reaction reaction, Collection<Like> likes) {
        mongo.write(
                Documents.RECORDS,
                likes.stream().map(like -> new InsertOneModel<>(Documents.of(reaction.recordsId(), like))));
    }

    @Override
    public void delete(Reaction reaction, Collection<LikeKey> keys) {
        var indexed = new DeleteOptions().hint(Documents.RECORD_KEY);
        mongo.write(Documents.RECORDS, filtersFor(reaction, keys).map(item -> new DeleteManyModel<>(item, indexed)));
    }

    @Override
    public void saveCounts(Reaction reaction, Collection<ItemCount> counts) {
        mongo.write(
                Documents.COUNTS,
                counts.stream()
                        .map(count -> new UpdateOneModel<>(
                                ofItem(reaction, count.bizId()),
                                Updates.combine(
                                        Updates.set("count", count.count()), Updates.set("version", count.version())),
                                new UpdateOptions().upsert(true).hint(Documents.COUNT_KEY))));
    }

    @Override
    public void deleteCount(Reaction reaction, long item) {
        mongo.on(Documents.COUNTS, all -> all.deleteOne(ofItem(reaction, item)));
    }

    private List<Long> itemIds(String collection, Bson index, Bson filter, int keys) {
        Bson onlyIds = Projections.fields(Projections.include("bizId"), Projections.excludeId());
        return mongo
                .read(
                        collection,
                        all -> all.find(filter)
                                .hint(index)
                                .sort(index)
                                .limit(keys)
                                .projection(onlyIds),
                        key -> key.getLong("bizId"))
                .stream()
                .distinct()
                .toList();
    }

    private List<Like> newestFirst(Bson index, Bson owner, String id, After after, int limit) {
        var time = new BsonDateTime(after.likedAt());
        return records(
                index,
                Sorts.descending("likedAt", id),
                limit,
                and(owner, eq("likedAt", time), lt(id, after.id())),
                and(owner, lt("likedAt", time)));
    }

    private Stream<Like> inAnyOf(Stream<Bson> filters, int limit) {
        return Chunks.of(filters.toList(), BRANCHES_PER_QUERY).stream()
                .flatMap(branches -> records(Documents.RECORD_KEY, ANY_ORDER, limit, or(branches)).stream());
    }

    private List<Like> records(Bson index, Bson order, int limit, Bson... ranges) {
        return find(Documents.RECORDS, index, order, limit, ranges)
                .map(Documents::like)
                .toList();
    }

    /** The first documents of these ranges, taken one range after another. */
    private Stream<Document> find(String collection, Bson index, Bson order, int limit, Bson... ranges) {
        List<Document> found = new ArrayList<>();
        for (int i = 0; i < ranges.length && found.size() < limit; i++) {
            Bson range = ranges[i];
            found.addAll(mongo.read(
                    collection,
                    all -> all.find(range).hint(index).sort(order).limit(limit - found.size()),
                    each -> each));
        }
        return found.stream();
    }

    /** One filter for each item, which matches just these like keys' records. */
    private static Stream<Bson> filtersFor(Reaction reaction, Collection<LikeKey> keys) {
        return keys.stream().collect(groupingBy(LikeKey::bizId)).entrySet().stream()
                .map(item -> and(
                        ofItem(reaction, item.getKey()),
                        in(
                                "userHash",
                                item.getValue().stream().map(LikeKey::userHash).toList()),
                        in(
                                "userId",
                                item.getValue().stream().map(LikeKey::userId).toList())));
    }

    private static Bson ofItem(Reaction reaction, long bizId) {
        return and(eq("type", reaction.recordsId()), eq("bizId", bizId));
    }

    private static Bson ofItems(Reaction reaction, Collection<Long> items) {
        return and(eq("type", reaction.recordsId()), in("bizId", items));
    }

    private static Bson itemsAfter(Reaction reaction, long bizId) {
        return and(eq("type", reaction.recordsId()), gt("bizId", bizId));
    }
}
