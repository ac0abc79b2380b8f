package dev.likes.testkit;

import com.sun.security.auth.module.UnixSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The system's PgBouncer in transaction mode, in front of a PostgreSQL. conda-forge has none. */
public final class PgBouncer extends Server {

    /** The server connections of each database. */
    public static final int POOL_SIZE = 6;

    private final PostgresServer server;

    PgBouncer(Path directory, PostgresServer server) {
        super(directory, Ports.free());
        this.server = server;
    }

    public PostgresDatabase database(String name) {
        return server.databaseAt(port(), name);
    }

    /** In turns, so that a client's next transaction meets another session. */
    @Override
    Runner prepare() {
        String program = Child.isOnPath("pgbouncer") ? "pgbouncer" : "/usr/sbin/pgbouncer";
        if (program.startsWith("/") && !Files.isExecutable(Path.of(program))) {
            throw new IllegalStateException(
                    "This test needs PgBouncer. Install it (on Debian: apt install pgbouncer).");
        }
        String settings = """
                [databases]
                * = host=%1$s port=%2$s user=%3$s
                [pgbouncer]
                listen_addr = %1$s
                listen_port = %4$s
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = %5$s
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                %6$s
                """.formatted(
                        Ports.HOST,
                        server.port(),
                        PostgresServer.USER,
                        port(),
                        POOL_SIZE,
                        new UnixSystem().getUid() == 0 ? "user = nobody" : "");
        Path file = Waiting.unchecked(() -> Files.writeString(directory().resolve("pgbouncer.ini"), settings));
        return new Child(log(), List.of(program, file.toString()), Map.of());
    }

    @Override
    void probe() {
        database("postgres").query("SELECT 1");
    }
}
