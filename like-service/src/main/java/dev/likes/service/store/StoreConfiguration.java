package dev.likes.service.store;

import dev.likes.service.model.IdReader;
import dev.likes.service.model.StoreId;
import dev.likes.service.runtime.settings.LikeSettings;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the store's id and the key of the ids' hash to the parts that must not know the store. The first start ever sets both. */
@Configuration(proxyBeanMethods = false)
class StoreConfiguration {

    @Bean
    StoreId storeId(Catalog catalog) {
        return catalog.storeId();
    }

    @Bean
    IdReader idReader(Catalog catalog, LikeSettings settings) {
        var candidate = new byte[16];
        new SecureRandom().nextBytes(candidate);
        return new IdReader(
                HexFormat.of().parseHex(catalog.idKey(HexFormat.of().formatHex(candidate))),
                settings.auth().userIds());
    }
}
