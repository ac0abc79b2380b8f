package dev.likes.service.store.mongo;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.Sorts;
import dev.likes.service.store.JobTable;
import java.util.List;
import org.bson.Document;

record MongoJobs(Mongo mongo) implements JobTable {

    @Override
    public List<Row> jobs() {
        return mongo.read(
                Documents.JOBS,
                all -> all.find().sort(Sorts.ascending("_id")),
                job -> new Row(job.getLong("_id"), job.getString("work")));
    }

    @Override
    public void add(Row job) {
        mongo.on(Documents.JOBS, all -> all.insertOne(new Document("_id", job.id()).append("work", job.work())));
    }

    @Override
    public void remove(long id) {
        mongo.on(Documents.JOBS, all -> all.deleteOne(eq("_id", id)));
    }
}
