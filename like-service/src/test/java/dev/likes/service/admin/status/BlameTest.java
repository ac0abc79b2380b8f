package dev.likes.service.admin.status;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.SqlDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A refusal names the server that is at fault. */
class BlameTest {

    private final RedisServer redis = Servers.shared().secondRedis();

    @Test
    void anOperationOnAFrozenRedisBlamesRedis() {
        try (var site = new Site(new Deployment(redis, Deployment.storeUnderTest()))) {
            Instance service = site.start("likes.types.article.partitions=16");
            service.like("article", 1, 1);
            redis.pause();
            try {
                inParallel(3, 3, i -> {
                    assertProblem(
                            service.operator()
                                    .post("/admin/v1/"
                                            + List.of("flush", "verify/article", "republish/article")
                                                    .get(i)),
                            503,
                            "redis-unavailable",
                            "Redis");
                    return i;
                });

            } finally {
                redis.resume();
            }
            eventually(service::flush);
        }
    }

    @Test
    void aFlushIntoAReadOnlyStoreSaysSo() {
        try (var site = new Site(new Deployment(redis, "mysql"))) {
            var database = (SqlDatabase) site.deployment.database();
            // MariaDB has no switch that stops root.
            String user = "plain@localhost, plain@'%'";
            database.execute("CREATE USER IF NOT EXISTS " + user, "GRANT ALL ON * TO " + user);
            Instance service = site.start("spring.datasource.username=plain");
            service.like("article", 1, 1);
            database.execute("SET GLOBAL read_only = 1");
            try {
                assertProblem(
                        service.operator().post("/admin/v1/flush"), 503, "store-unavailable", "read-only", "primary");
            } finally {
                database.execute("SET GLOBAL read_only = 0");
            }
            eventually(service::flush);
        }
    }
}
