package dev.likes.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;

/** One MySQL, whose root has no password. {@code LIKES_MARIADB} names the base directory of a MariaDB to run in its place. */
public final class MySqlServer extends Server implements StoreServer {

    private static final String OPTIONS = "--skip-log-bin --innodb-buffer-pool-size=1G --max-connections=400";
    private static final String MYSQL_OPTIONS = OPTIONS + " --mysqlx=OFF --innodb-redo-log-capacity=1G";

    MySqlServer(Path directory) {
        super(directory, Ports.free());
    }

    @Override
    Runner prepare() {
        String mariaDb = System.getenv("LIKES_MARIADB");
        if (mariaDb == null && Container.engineAnswers()) {
            return new Container(
                    "mysql:9.6",
                    3306,
                    port(),
                    directory(),
                    command("mysqld", MYSQL_OPTIONS, "--datadir=" + Container.WORK + "/data"),
                    Map.of("MYSQL_ALLOW_EMPTY_PASSWORD", "yes"));
        }
        Path data = directory().resolve("data");
        String own = "--no-defaults --user=" + System.getProperty("user.name");
        Path program = mariaDb == null
                ? Conda.bin("mysql-server", "9.6").resolve("mysqld")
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
                        own + " " + (mariaDb == null ? MYSQL_OPTIONS : OPTIONS) + " --socket=mysql.sock --bind-address="
                                + Ports.HOST + " --port=" + port(),
                        "--datadir=" + data),
                Map.of());
    }

    @Override
    void probe() throws SQLException {
        DriverManager.getConnection(url("") + "&connectTimeout=2000&socketTimeout=2000", "root", "")
                .close();
    }

    @Override
    public Server process() {
        return this;
    }

    @Override
    public MySqlDatabase database(String name) {
        new MySqlDatabase(url("")).execute("CREATE DATABASE IF NOT EXISTS " + name);
        return new MySqlDatabase(url(name));
    }

    private String url(String database) {
        return "jdbc:mysql://" + Ports.HOST + ":" + port() + "/" + database
                + "?sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }
}
