package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.or;

import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.UserHash;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Every query names its index. "After this key" is asked as one plain range for each field, which never needs a sort. */
final class MongoRecords extends ItemQueries implements Records {

    private static final int KEYS_PER_HOP = 2000;

    private final Mongo mongo;

    MongoRecords(Mongo mongo) {
        super(mongo::call, null);
        this.mongo = mongo;
    }

    @Override
    public List<Like> inPages(Reaction reaction, Collection<Page> pages, int limit) {
        List<Bson> ranges = pages.stream()
                .map(page -> and(
                        ofItem(reaction, page.bizId()),
                        gte("userHash", page.firstHash()),
                        lte("userHash", page.lastHash())))
                .toList();
        return Chunks.of(ranges, ItemQueries.BRANCHES_PER_QUERY).stream()
                .flatMap(branches ->
                        find(Documents.RECORDS, Documents.RECORD_KEY, new Document(), limit, or(branches)).stream())
                .map(Documents::like)
                .distinct()
                .limit(limit)
                .toList();
    }

    @Override
    public List<Like> scan(Reaction reaction, LikeKey after, int limit) {
        long hash = after.hasUser() ? UserHash.of(after.userId()) : -1;
        return find(
                        Documents.RECORDS,
                        Documents.RECORD_KEY,
                        Documents.RECORD_KEY,
                        limit,
                        and(ofItem(reaction, after.bizId()), eq("userHash", hash), gt("userId", after.userId())),
                        and(ofItem(reaction, after.bizId()), gt("userHash", hash)),
                        itemsAfter(reaction, after.bizId()))
                .stream()
                .map(Documents::like)
                .toList();
    }

    @Override
    public List<Like> likesOfUser(Reaction reaction, long userId, After after, int limit) {
        return newestFirst(
                Documents.RECORDS_BY_USER,
                and(eq("type", reaction.recordsId()), eq("userId", userId)),
                "bizId",
                after,
                limit);
    }

    @Override
    public List<Like> likersOfItem(Reaction reaction, long bizId, After after, int limit) {
        return newestFirst(Documents.RECORDS_BY_ITEM, ofItem(reaction, bizId), "userId", after, limit);
    }

    @Override
    public List<ItemCount> top(Reaction reaction, int limit) {
        return find(
                        Documents.COUNTS,
                        Documents.COUNTS_BY_SIZE,
                        Sorts.descending("count", "bizId"),
                        limit,
                        and(eq("type", reaction.recordsId()), gt("count", 0)))
                .stream()
                .map(Documents::count)
                .toList();
    }

    @Override
    public List<Long> countedItems(Reaction reaction, long afterBizId, int limit) {
        return itemIds(Documents.COUNTS, Documents.COUNT_KEY, itemsAfter(reaction, afterBizId), limit);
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

    private List<Long> itemIds(String collection, Bson index, Bson filter, int keys) {
        return mongo.call(database -> List.copyOf(database.getCollection(collection)
                .find(filter)
                .hint(index)
                .sort(index)
                .limit(keys)
                .projection(Projections.fields(Projections.include("bizId"), Projections.excludeId()))
                .map(key -> key.getLong("bizId"))
                .into(new LinkedHashSet<>())));
    }

    private List<Like> newestFirst(Bson index, Bson owner, String id, After after, int limit) {
        var time = new BsonDateTime(after.likedAt());
        return find(
                        Documents.RECORDS,
                        index,
                        Sorts.descending("likedAt", id),
                        limit,
                        and(owner, eq("likedAt", time), lt(id, after.id())),
                        and(owner, lt("likedAt", time)))
                .stream()
                .map(Documents::like)
                .toList();
    }

    /** The first documents of these ranges, taken one range after another. */
    private List<Document> find(String collection, Bson index, Bson order, int limit, Bson... ranges) {
        return mongo.call(database -> {
            List<Document> found = new ArrayList<>();
            for (int i = 0; i < ranges.length && found.size() < limit; i++) {
                database.getCollection(collection)
                        .find(ranges[i])
                        .hint(index)
                        .sort(order)
                        .limit(limit - found.size())
                        .batchSize(limit + 1)
                        .into(found);
            }
            return found;
        });
    }

    private static Bson ofItem(Reaction reaction, long bizId) {
        return and(eq("type", reaction.recordsId()), eq("bizId", bizId));
    }

    private static Bson itemsAfter(Reaction reaction, long bizId) {
        return and(eq("type", reaction.recordsId()), gt("bizId", bizId));
    }
}
