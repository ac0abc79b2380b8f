package dev.likes.testkit;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.bson.Document;

/** A mongos in front of two shards, one of which is also the config server. It runs as processes only. */
public final class ShardedMongo extends Server implements SwitchableStore {

    private final MongoServer config;
    private final MongoServer shard;
    private final MongoClient client;

    ShardedMongo(Path directory) {
        super(directory, Ports.free());
        config = new MongoServer(directory.resolve("config"), "config", " --configsvr");
        shard = new MongoServer(directory.resolve("shard"), "shard", " --shardsvr");
        client = MongoClients.create(uri("admin") + "?serverSelectionTimeoutMS=5000");
    }

    @Override
    Runner prepare() {
        config.start();
        shard.start();
        return new Child(
                log(),
                command(
                        MongoServer.program("mongos"),
                        "--nounixsocket --quiet --bind_ip %s --port %d --configdb %s"
                                .formatted(Ports.HOST, port(), config.address())),
                Map.of());
    }

    @Override
    void probe() {
        admin(new Document("addShard", shard.address()));
        admin(new Document("transitionFromDedicatedConfigServer", 1));
    }

    @Override
    public Database database(String name) {
        admin(new Document("enableSharding", name).append("primaryShard", "shard"));
        return new MongoLikes(shard, client.getDatabase(name), uri(name));
    }

    /** Gives its collections the keys in the table of docs/stores.md, and splits each between the shards. */
    public void shard(String database) {
        String page = Waiting.unchecked(() -> Files.readString(Checkout.path("docs/stores.md")));
        Pattern.compile("\\| `(like_\\w+)` \\| `(\\{.*?})` \\|")
                .matcher(page)
                .results()
                .forEach(row -> shard(database + "." + row.group(1), Document.parse(row.group(2))));
    }

    private void shard(String collection, Document key) {
        var middle = new Document();
        key.keySet()
                .forEach(field -> middle.append(
                        field, field.equals("type") ? 3L : field.equals("bizId") ? 1_871_000_000_000_000_000L : 0L));
        admin(new Document("shardCollection", collection).append("key", key));
        admin(new Document("split", collection).append("middle", middle));
        admin(new Document("moveChunk", collection).append("find", middle).append("to", "config"));
    }

    @Override
    public void switchOver() {
        shard.switchOver();
    }

    @Override
    public Server process() {
        return this;
    }

    @Override
    public void close() {
        client.close();
        List.of(this, shard, config).forEach(Server::kill);
    }

    private void admin(Document command) {
        client.getDatabase("admin").runCommand(command);
    }

    private String uri(String database) {
        return "mongodb://" + Ports.HOST + ":" + port() + "/" + database;
    }
}
