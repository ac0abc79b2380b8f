package dev.likes.service;

import dev.likes.service.runtime.launch.OutOfMemory;
import dev.likes.service.runtime.launch.UnusedParts;
import dev.likes.service.runtime.settings.LikeSettings;
import java.security.Security;
import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.FilterType;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@ComponentScan(excludeFilters = @ComponentScan.Filter(type = FilterType.CUSTOM, classes = UnusedParts.class))
@EnableConfigurationProperties(LikeSettings.class)
public class LikeServiceApplication {

    private static final String DNS_TTL = "networkaddress.cache.ttl";

    public static void main(String[] args) {
        // After a switchover, a server's name leads elsewhere. Java would remember the old address for 30 s.
        if (Security.getProperty(DNS_TTL) == null) {
            Security.setProperty(DNS_TTL, "5");
        }
        try {
            SpringApplication.run(LikeServiceApplication.class, args);
            OutOfMemory.exitFromNowOn();
        } catch (RuntimeException alreadyLogged) {
            // A client library's idle threads could keep the process alive for a minute.
            System.exit(1);
        }
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
