package dev.likes.service;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final JavaClasses SERVICE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.likes.service");

    @Test
    void arrowsPointDownWithNoCycles() {
        forbid("http feeds runtime engine.direct", "redis engine.cached");
        forbid("http feeds admin runtime engine.cached", "engine.direct");
        forbid("admin feeds engine ledger delivery store redis model runtime", "http");
        forbid("engine ledger delivery store redis", "admin feeds");
        forbid("ledger delivery store", "engine redis");
        forbid("redis", "engine ledger delivery store");
        forbid("model runtime.settings runtime.threads", "admin feeds engine ledger delivery store redis");
        slices().matching("dev.likes.service.(**)").should().beFreeOfCycles().check(SERVICE);
    }

    @Test
    void eachOutsidePartHasOneOwner() {
        confine("http", "org.eclipse.jetty..", "org.springframework.boot.jetty..", "jakarta.servlet..");
        confine("redis", "org.springframework.data.redis..", "io.lettuce..");
        confine("delivery", "org.springframework.amqp..", "com.rabbitmq..");
        confine(
                "store.sql",
                "org.apache.ibatis..",
                "com.baomidou..",
                "java.sql..",
                "org.sqlite..",
                "dev.likes.service.store.sql..");
        confine(
                "store.mongo",
                "com.mongodb..",
                "org.bson..",
                "org.springframework.data.mongodb..",
                "dev.likes.service.store.mongo..");
        confine("runtime.xxljob", "com.xxl..");
    }

    @Test
    void nothingReachesIntoTheServersInternals() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jetty..internal..")
                .check(SERVICE);
    }

    private static void forbid(String from, String to) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(from))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(to))
                .check(SERVICE);
    }

    private static void confine(String owner, String... outside) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(owner))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(outside)
                .check(SERVICE);
    }

    private static String[] packages(String names) {
        return Stream.of(names.split(" "))
                .map(name -> "dev.likes.service." + name + "..")
                .toArray(String[]::new);
    }
}
