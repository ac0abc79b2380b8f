package dev.likes.service.store;

import dev.likes.service.model.StoreId;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Shares the store's id with the cache, which must not know the store itself. */
@Configuration(proxyBeanMethods = false)
class StoreConfiguration {

    @Bean
    StoreId storeId(Catalog catalog) {
        return catalog.storeId();
    }
}
