package dev.likes.bench.baselines;

import static java.util.Objects.requireNonNull;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Baseline 3: MongoDB records under a unique index, and a Redis counter. */
@RestController
@RequestMapping("/3")
class MongoRecordsRedisCounter implements Baseline {

    private static final String COUNTER = "baseline3:";

    private final MongoCollection<Document> records;
    private final StringRedisTemplate redis;

    MongoRecordsRedisCounter(MongoClient mongo, StringRedisTemplate redis) {
        this.records = mongo.getDatabase("baselines").getCollection("likes");
        this.redis = redis;
        records.createIndex(Indexes.ascending("user", "item"), new IndexOptions().unique(true));
    }

    @Override
    public Liked like(long bizId, long userId) {
        boolean changed = insert(bizId, userId);
        return new Liked(
                bizId, requireNonNull(redis.opsForValue().increment(COUNTER + bizId, changed ? 1 : 0)), changed);
    }

    private boolean insert(long bizId, long userId) {
        try {
            records.insertOne(new Document("item", bizId).append("user", userId));
            return true;
        } catch (MongoWriteException failure) {
            if (failure.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw failure;
            }
            return false;
        }
    }

    @Override
    public List<String> status(List<Long> bizIds, long userId) {
        return records.find(Filters.and(Filters.eq("user", userId), Filters.in("item", bizIds)))
                .projection(Projections.fields(Projections.include("item"), Projections.excludeId()))
                .map(like -> like.getLong("item").toString())
                .into(new ArrayList<>());
    }

    @Override
    public Map<Long, Long> stored(List<Long> bizIds) {
        Map<Long, Long> counts = new HashMap<>();
        records.aggregate(List.of(
                        Aggregates.match(Filters.in("item", bizIds)),
                        Aggregates.group("$item", Accumulators.sum("n", 1L))))
                .forEach(item -> counts.put(item.getLong("_id"), item.getLong("n")));
        return counts;
    }
}
