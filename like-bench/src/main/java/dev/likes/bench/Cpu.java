package dev.likes.bench;

import dev.likes.testkit.Application;
import dev.likes.testkit.Servers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** CPU time in microseconds, by who spends it. A server in a container shows none. */
record Cpu(double service, double redis, double mysql, double clients) {

    static Cpu usedSoFar(Application service) {
        return new Cpu(
                microsOf(service.handle()),
                microsOf(Servers.shared().redisServer().handle()),
                microsOf(Servers.shared().mysql().handle()),
                microsOf(Optional.of(ProcessHandle.current())));
    }

    static Cpu medianOf(List<Cpu> rounds) {
        Function<Function<Cpu, Double>, Double> median =
                part -> Spread.of(rounds.stream().map(part).toList()).median();
        return new Cpu(
                median.apply(Cpu::service),
                median.apply(Cpu::redis),
                median.apply(Cpu::mysql),
                median.apply(Cpu::clients));
    }

    Cpu perRequestSince(Cpu before, long requests) {
        return new Cpu(
                (service - before.service) / (double) requests,
                (redis - before.redis) / (double) requests,
                (mysql - before.mysql) / (double) requests,
                (clients - before.clients) / (double) requests);
    }

    private static double microsOf(Optional<ProcessHandle> process) {
        return (double) process.flatMap(running -> running.info().totalCpuDuration())
                        .orElse(Duration.ZERO)
                        .toNanos()
                / 1000;
    }
}
