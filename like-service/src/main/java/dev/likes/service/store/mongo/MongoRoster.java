package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import dev.likes.service.store.Roster;
import java.util.List;

record MongoRoster(Mongo mongo) implements Roster {

    @Override
    public List<Member> members() {
        return mongo.read(Documents.INSTANCES, MongoCollection::find, Documents::member);
    }

    @Override
    public void put(Member member) {
        var upsert = new ReplaceOptions().upsert(true);
        mongo.on(Documents.INSTANCES, all -> all.replaceOne(eq("_id", member.id()), Documents.of(member), upsert));
    }

    @Override
    public boolean beat(String id, long beat) {
        return mongo.update(Documents.INSTANCES, eq("_id", id), Updates.set("beat", beat));
    }

    @Override
    public void remove(String id) {
        mongo.on(Documents.INSTANCES, all -> all.deleteOne(eq("_id", id)));
    }
}
