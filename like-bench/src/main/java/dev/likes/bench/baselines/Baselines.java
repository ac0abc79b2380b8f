package dev.likes.bench.baselines;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.data.redis.connection.lettuce.LettuceConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The application that serves every baseline. */
@SpringBootApplication
@RestController
public class Baselines {

    /** A pipeline then goes out in one write, where by default each of its commands has its own. */
    Baselines(LettuceConnectionFactory redis) {
        redis.setPipeliningFlushPolicy(LettuceConnection.PipeliningFlushPolicy.flushOnClose());
    }

    public static void serve(String[] args) {
        SpringApplication.run(Baselines.class, args);
    }

    @GetMapping("/actuator/health/liveness")
    void alive() {}
}
