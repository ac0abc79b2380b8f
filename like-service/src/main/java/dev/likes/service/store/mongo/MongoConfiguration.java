package dev.likes.service.store.mongo;

import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.mongodb.autoconfigure.MongoClientSettingsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;

/** Wires the MongoDB store. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "likes.store", havingValue = "mongodb")
@Import({
    Mongo.class,
    MongoCatalog.class,
    MongoRecords.class,
    MongoLedger.class,
    MongoOutbox.class,
    MongoTrends.class,
    MongoLeases.class,
    MongoRoster.class,
    MongoNames.class,
    MongoItems.class,
    MongoUsers.class,
    MongoJobs.class,
    MongoNotes.class
})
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
}
