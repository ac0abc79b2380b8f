package dev.likes.service.store.mongo;

import com.mongodb.client.MongoClient;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Ledger;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import dev.likes.service.store.Roster;
import dev.likes.service.store.Trends;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.mongodb.autoconfigure.MongoClientSettingsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.data.mongodb.core.MongoTemplate;

/** Wires the MongoDB store. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "likes.store", havingValue = "mongodb")
class MongoConfiguration {

    /** Before Spring Boot's own customizer, so that options in the URI win. */
    @Bean
    @Order(-1)
    MongoClientSettingsBuilderCustomizer timeouts() {
        return client -> client.applicationName(Mongo.APPLICATION)
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(2, TimeUnit.SECONDS))
                .applyToSocketSettings(
                        socket -> socket.connectTimeout(2, TimeUnit.SECONDS).readTimeout(60, TimeUnit.SECONDS));
    }

    @Bean
    Mongo likesMongo(MongoClient client, MongoTemplate template) {
        return new Mongo(client, template);
    }

    @Bean
    Catalog catalog(Mongo mongo) {
        return new MongoCatalog(mongo);
    }

    @Bean
    Records records(Mongo mongo) {
        return new MongoRecords(mongo);
    }

    @Bean
    Ledger ledger(Mongo mongo) {
        return new MongoLedger(mongo);
    }

    @Bean
    MongoOutbox outbox(Mongo mongo) {
        return new MongoOutbox(mongo);
    }

    @Bean
    Trends trends(Mongo mongo) {
        return new MongoTrends(mongo);
    }

    @Bean
    Leases leases(Mongo mongo) {
        return new MongoLeases(mongo);
    }

    @Bean
    Roster roster(Mongo mongo) {
        return new MongoRoster(mongo);
    }

    @Bean
    NameTable nameTable(Mongo mongo) {
        return new MongoNames(mongo);
    }
}
