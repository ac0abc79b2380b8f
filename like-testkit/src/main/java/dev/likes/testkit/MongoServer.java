package dev.likes.testkit;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bson.Document;

/** One mongod: a replica set of one node, or a standalone server. {@code LIKES_MONGODB_VERSION} picks another version from conda-forge. */
public final class MongoServer extends Server implements SwitchableStore {

    private static final int NOT_YET_INITIALIZED = 94;

    private final String set;
    private final String role;
    private final MongoClient client;
    private String ownAddress = "";

    MongoServer(Path directory, boolean replicated) {
        this(directory, replicated ? "likes" : "", "");
    }

    /** A replica set of that name, if there is one, with more options for its role in a sharded cluster. */
    MongoServer(Path directory, String set, String role) {
        super(directory, Ports.free());
        this.set = set;
        this.role = role;
        this.client = MongoClients.create(uri("admin") + "&serverSelectionTimeoutMS=5000");
    }

    @Override
    Runner prepare() {
        Path data = Waiting.unchecked(() -> Files.createDirectories(directory().resolve("data")));
        String options = "--nounixsocket --quiet --wiredTigerCacheSizeGB 1 --setParameter enableTestCommands=1"
                + (set.isEmpty() ? "" : " --replSet " + set) + role;
        if (Container.isChosen()) {
            ownAddress = Ports.HOST + ":27017";
            return new Container(
                    "mongo:8.3",
                    27017,
                    port(),
                    directory(),
                    command("mongod", options + " --bind_ip_all --dbpath " + Container.WORK + "/data"),
                    Map.of());
        }
        ownAddress = Ports.HOST + ":" + port();
        return new Child(
                log(),
                command(
                        program("mongod"),
                        options + " --bind_ip " + Ports.HOST + " --port " + port(),
                        "--dbpath",
                        data.toString()),
                Map.of());
    }

    @Override
    void probe() {
        if (!admin(new Document("hello", 1)).getBoolean("isWritablePrimary")) {
            joinOwnSet();
            throw new IllegalStateException("It is not the primary yet");
        }
    }

    /** Starts the set; or, for data from an earlier run, tells it the new port. */
    private void joinOwnSet() {
        List<Document> members = List.of(new Document("_id", 0).append("host", ownAddress));
        try {
            Document config = admin(new Document("replSetGetConfig", 1)).get("config", Document.class);
            if (!config.getList("members", Document.class)
                    .get(0)
                    .getString("host")
                    .equals(ownAddress)) {
                admin(new Document("replSetReconfig", config.append("members", members)).append("force", true));
            }
        } catch (MongoCommandException refused) {
            if (refused.getErrorCode() != NOT_YET_INITIALIZED) {
                throw refused;
            }
            admin(new Document(
                    "replSetInitiate",
                    new Document("_id", set)
                            .append("configsvr", role.contains("configsvr"))
                            .append("members", members)));
        }
    }

    /** The node steps down, which aborts its transactions, is a secondary for three seconds, and is elected again. */
    @Override
    public void switchOver() {
        admin(new Document("replSetStepDown", 3)
                .append("secondaryCatchUpPeriodSecs", 0)
                .append("force", true));
        Waiting.until("an election", () -> admin(new Document("hello", 1)).getBoolean("isWritablePrimary"));
    }

    public MongoClient client() {
        return client;
    }

    public Document admin(Document command) {
        return client.getDatabase("admin").runCommand(command);
    }

    @Override
    public Server process() {
        return this;
    }

    @Override
    public Database database(String name) {
        return new MongoLikes(this, client.getDatabase(name), uri(name));
    }

    @Override
    public void close() {
        client.close();
        stop();
    }

    private String uri(String database) {
        return "mongodb://" + Ports.HOST + ":" + port() + "/" + database + "?directConnection=true";
    }

    /** As a router names it. */
    String address() {
        return set + "/" + ownAddress;
    }

    static Path program(String name) {
        return Conda.bin("mongodb", System.getenv().getOrDefault("LIKES_MONGODB_VERSION", "8.3"))
                .resolve(name);
    }
}
