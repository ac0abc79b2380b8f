package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;
import static java.util.stream.Collectors.toMap;

import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import dev.likes.service.model.BizType;
import dev.likes.service.store.Notes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.bson.conversions.Bson;

record MongoNotes(Mongo mongo) implements Notes {

    @Override
    public Map<Long, Long> times(Kind kind, BizType type, Collection<Long> ids) {
        return mongo
                .read(Documents.NOTES, all -> all.find(and(ofKind(kind, type), in("id", ids))), note -> note)
                .stream()
                .collect(toMap(note -> note.getLong("id"), note -> note.getLong("notedAt")));
    }

    @Override
    public List<Long> idsAfter(Kind kind, BizType type, long afterId, long before, int limit) {
        Bson next = and(ofKind(kind, type), gt("id", afterId), lt("notedAt", before));
        return mongo.read(
                Documents.NOTES,
                all -> all.find(next).sort(Documents.NOTE_KEY).limit(limit),
                note -> note.getLong("id"));
    }

    @Override
    public void note(Kind kind, BizType type, Collection<Long> ids, long time) {
        mongo.write(
                Documents.NOTES,
                ids.stream()
                        .map(id -> new UpdateOneModel<>(
                                and(ofKind(kind, type), eq("id", id)), Updates.set("notedAt", time), Mongo.UPSERT)));
    }

    @Override
    public void forget(Kind kind, BizType type, List<Long> ids, long before) {
        mongo.on(Documents.NOTES, all -> all.deleteMany(and(ofKind(kind, type), in("id", ids), lt("notedAt", before))));
    }

    private static Bson ofKind(Kind kind, BizType type) {
        return and(eq("kind", kind.name()), eq("type", type.id()));
    }
}
