package dev.likes.testkit;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * One PostgreSQL, whose user postgres has no password. {@code LIKES_POSTGRESQL_VERSION} picks another version from
 * conda-forge. PostgreSQL refuses to run as root, so root runs it as nobody.
 */
public final class PostgresServer extends SqlServer {

    static final String USER = "postgres";

    private static final String OPTIONS = "-c shared_buffers=1GB -c max_connections=400";

    private static final String NEWEST = "18";
    private static final String VERSION = System.getenv().getOrDefault("LIKES_POSTGRESQL_VERSION", NEWEST);

    /** Most servers sort text as a language does, and not by its bytes. Older builds have no ICU to do that with. */
    private static final String LOCALE =
            "--encoding=UTF8 --locale=C" + (VERSION.equals(NEWEST) ? " --locale-provider=icu --icu-locale=en-US" : "");

    private static final List<String> ACCESS =
            List.of("local all all trust", "host all " + USER + " all trust", "host all all all scram-sha-256");

    private static final boolean ROOT = new UnixSystem().getUid() == 0;
    private static final int NOBODY = 65534;

    private final String options;

    PostgresServer(Path directory, String... moreOptions) {
        super(directory);
        this.options = String.join(" ", command("-c cluster_name=likes", OPTIONS, moreOptions));
    }

    /** A killed process loses nothing that it has handed to the operating system, so it need not wait for the disk. */
    static PostgresServer lean(Path directory) {
        return new PostgresServer(directory, "-c fsync=off", "-c max_wal_size=256MB");
    }

    @Override
    Runner prepare() {
        if (Container.isChosen()) {
            return container();
        }
        if (!Files.exists(data())) {
            Waiting.unchecked(this::initialize);
        }
        String listening = " -c unix_socket_directories= -h " + Ports.HOST + " -p " + port();
        return new Postmaster(new Child(log(), onData(data(), "postgres", options + listening), Map.of()));
    }

    /** Under another name until it is whole, so that an interrupted first start leaves nothing broken. */
    private Path initialize() throws IOException {
        Path fresh = Files.createDirectory(directory().resolve("data-" + UUID.randomUUID()));
        if (ROOT) {
            Files.setAttribute(fresh, "unix:uid", NOBODY);
        }
        Child.run(log(), onData(fresh, "initdb", "--no-sync --auth=trust --username=" + USER + " " + LOCALE));
        Files.write(fresh.resolve("pg_hba.conf"), ACCESS);
        return Files.move(fresh, data());
    }

    /**
     * The command that runs a program on a data directory. The user nobody may not pass through root's home or temporary
     * directories, so it is handed the data directory already open.
     */
    private static List<String> onData(Path data, String program, String words) {
        if (!ROOT) {
            return command(Conda.bin("postgresql", VERSION).resolve(program), words, "-D", data.toString());
        }
        String script = "exec 9<\"$0\"; cd /; exec setpriv --reuid=%1$d --regid=%1$d --clear-groups \"$@\" -D /dev/fd/9"
                .formatted(NOBODY);
        return Stream.concat(
                        Stream.of("bash", "-ec", script, data.toString()),
                        command(Conda.binForEveryone("postgresql", VERSION).resolve(program), words).stream())
                .toList();
    }

    /** The image's entry point makes the data directory for any user, and changes from root to another. */
    private Runner container() {
        Waiting.unchecked(() -> Files.write(directory().resolve("access.conf"), ACCESS));
        return new Container(
                "postgres:" + VERSION,
                5432,
                port(),
                directory(),
                command(
                        "docker-entrypoint.sh",
                        "postgres " + options + " -c hba_file=" + Container.WORK + "/access.conf"),
                Map.of(
                        "PGDATA",
                        Container.WORK + "/data",
                        "POSTGRES_HOST_AUTH_METHOD",
                        "trust",
                        "POSTGRES_INITDB_ARGS",
                        LOCALE));
    }

    @Override
    void probe() throws SQLException {
        DriverManager.getConnection(root().url() + "&connectTimeout=2&socketTimeout=2", USER, "")
                .close();
    }

    @Override
    public synchronized PostgresDatabase database(String name) {
        if (root().query("SELECT 1 FROM pg_database WHERE datname = '" + name + "'")
                .isEmpty()) {
            root().execute("CREATE DATABASE " + name);
        }
        return databaseAt(port(), name);
    }

    @Override
    PostgresDatabase databaseAt(int port, String name) {
        return new PostgresDatabase("jdbc:postgresql://" + Ports.HOST + ":" + port + "/" + name + "?sslmode=disable");
    }

    /** The setting holds only for new transactions, so the open ones are ended. */
    @Override
    void refuseWrites() {
        root().execute("ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()");
        Waiting.until(
                "the new setting",
                () -> root().query("SHOW transaction_read_only").equals(List.of(List.of("on"))));
        root().execute("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
                + " WHERE backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid()");
    }

    @Override
    List<String> filesOfThisRun() {
        return List.of("postmaster.pid", "postgresql.auto.conf");
    }

    /** A killed one would leave its shared memory segments behind until the machine restarts. */
    @Override
    void discard() {
        stop();
    }

    private PostgresDatabase root() {
        return databaseAt(port(), "postgres");
    }
}
