package dev.likes.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * One MySQL, whose root has no password. {@code LIKES_MYSQL_VERSION} picks another version from conda-forge, and
 * {@code LIKES_MARIADB} names the base directory of a MariaDB to run in its place.
 */
public final class MySqlServer extends SqlServer {

    private static final String OPTIONS = "--innodb-buffer-pool-size=1G --max-connections=400";
    private static final String MYSQL_OPTIONS = "--mysqlx=OFF --innodb-redo-log-capacity=1G";

    private final String options;

    MySqlServer(Path directory, String... moreOptions) {
        super(directory);
        this.options = String.join(" ", command("--skip-log-bin", OPTIONS, moreOptions));
    }

    /** A killed process loses nothing that it has handed to the operating system, so it need not wait for the disk. */
    static MySqlServer lean(Path directory) {
        return new MySqlServer(directory, "--innodb-flush-log-at-trx-commit=2", "--performance-schema=OFF");
    }

    @Override
    Runner prepare() {
        String mariaDb = System.getenv("LIKES_MARIADB");
        if (mariaDb == null && Container.isChosen()) {
            return container();
        }
        Path data = data();
        String own = "--no-defaults --user=" + System.getProperty("user.name");
        Path program = mariaDb == null
                ? Conda.bin("mysql-server", version()).resolve("mysqld")
                : Path.of(mariaDb, "sbin", "mariadbd");
        if (!Files.exists(data)) {
            // Under another name until it is whole, so that an interrupted first start leaves nothing broken.
            Path fresh = directory().resolve("data-" + UUID.randomUUID());
            Child.run(
                    log(),
                    mariaDb == null
                            ? command(program, own + " --initialize-insecure", "--datadir=" + fresh)
                            : command(
                                    Path.of(mariaDb, "bin", "mariadb-install-db"),
                                    own + " --auth-root-authentication-method=normal",
                                    "--basedir=" + mariaDb,
                                    "--datadir=" + fresh));
            Waiting.unchecked(() -> Files.move(fresh, data));
        }
        // The socket's path is relative to the data directory, as an absolute one may be too long.
        return new Child(
                log(),
                command(
                        program,
                        own + " " + options + (mariaDb == null ? " " + MYSQL_OPTIONS : "")
                                + " --socket=mysql.sock --bind-address=" + Ports.HOST + " --port=" + port(),
                        "--datadir=" + data),
                Map.of());
    }

    /** The client's address is Docker's gateway, so root must be known beyond localhost. */
    private Runner container() {
        Waiting.unchecked(() -> Files.write(
                directory().resolve("root.sql"),
                List.of("CREATE USER IF NOT EXISTS root@'%';", "GRANT ALL ON *.* TO root@'%' WITH GRANT OPTION;")));
        String script = """
                mysqld="mysqld --no-defaults --user=root --datadir=%1$s/data"
                [ -d %1$s/data ] || $mysqld --initialize-insecure
                exec $mysqld --socket=/tmp/mysql.sock --secure-file-priv=NULL --init-file=%1$s/root.sql %2$s %3$s
                """.formatted(Container.WORK, options, MYSQL_OPTIONS);
        return new Container("mysql:9.7", 3306, port(), directory(), List.of("sh", "-ec", script), Map.of());
    }

    @Override
    void probe() throws SQLException {
        DriverManager.getConnection(root().url() + "&connectTimeout=2000&socketTimeout=2000", "root", "")
                .close();
    }

    @Override
    public MySqlDatabase database(String name) {
        root().execute("CREATE DATABASE IF NOT EXISTS " + name);
        return databaseAt(port(), name);
    }

    @Override
    MySqlDatabase databaseAt(int port, String name) {
        return new MySqlDatabase("jdbc:mysql://" + Ports.HOST + ":" + port + "/" + name
                + "?sslMode=DISABLED&allowPublicKeyRetrieval=true");
    }

    @Override
    void refuseWrites() {
        root().execute("SET GLOBAL super_read_only = ON");
    }

    /** A shell's command for the mysql client, signed in here. */
    public String client() {
        return "'%s' --no-defaults --user=root --host=%s --port=%s"
                .formatted(Conda.bin("mysql-client", version()).resolve("mysql"), Ports.HOST, port());
    }

    @Override
    List<String> filesOfThisRun() {
        return List.of("mysql.sock.lock");
    }

    private static String version() {
        return System.getenv().getOrDefault("LIKES_MYSQL_VERSION", "9.6");
    }

    /** A connection to no database in particular. */
    private MySqlDatabase root() {
        return databaseAt(port(), "");
    }
}
