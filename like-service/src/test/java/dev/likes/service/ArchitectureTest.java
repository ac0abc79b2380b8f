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

    private static final String FEATURES =
            "ids like follow browse trending live flush apply recovery eviction schedule membership lifecycle announce publish admin transfer monitor access web";

    @Test
    void arrowsPointDownTheThreeTiersWithNoCycles() {
        forbid("cache store", FEATURES);
        forbid("announce", "publish");
        forbid("recovery", "flush");
        forbid("cache", "store");
        forbid("store", "cache");
        forbid("model settings batching failure", FEATURES + " cache store");
        slices().matching("dev.likes.service.(*)..").should().beFreeOfCycles().check(SERVICE);
    }

    @Test
    void eachOutsidePartHasOneOwner() {
        confine("cache", "org.springframework.data.redis..", "io.lettuce..");
        confine("publish", "org.springframework.amqp..", "com.rabbitmq..");
        confine("store.sql", "org.apache.ibatis..", "com.baomidou..", "java.sql..", "dev.likes.service.store.sql..");
        confine(
                "store.mongo",
                "com.mongodb..",
                "org.bson..",
                "org.springframework.data.mongodb..",
                "dev.likes.service.store.mongo..");
        confine("schedule", "com.xxl..");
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
