package dev.likes.service.runtime.settings;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.BizType;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Partition;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.util.unit.DataSize;

/** The root of the settings. Empty text means "not set", as an unset variable in a compose file gives it. */
@ConfigurationProperties(prefix = "likes", ignoreUnknownFields = false)
public record LikeSettings(
        @DefaultValue Map<String, TypeSettings> types,
        @DefaultValue("mysql") Store store,
        @DefaultValue Sqlite sqlite,
        @DefaultValue RedisSettings redis,
        @DefaultValue Flush flush,
        @DefaultValue Backlog backlog,
        @DefaultValue XxlJobSettings xxlJob,
        @DefaultValue Cache cache,
        @DefaultValue AuthSettings auth,
        @DefaultValue Cors cors,
        @DefaultValue RateLimit rateLimit,
        @DefaultValue Live live,
        @DefaultValue RabbitSettings rabbitmq,
        @DefaultValue Map<String, WebhookSettings> webhooks,

        @DefaultValue({
            "10.0.0.0/8",
            "172.16.0.0/12",
            "192.168.0.0/16",
            "100.64.0.0/10",
            "169.254.0.0/16",
            "127.0.0.0/8",
            "::1/128",
            "fc00::/7",
            "fe80::/10"
        })
        List<String> trustedProxies,

        @DefaultValue("false") boolean gatewayEnvelope) {

    public LikeSettings {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        types.forEach((name, type) -> {
            type.check(name);
            Checks.require(
                    !type.visitors() || auth.userIds() == IdKind.TEXT,
                    "types." + name + ".visitors",
                    "needs likes.auth.user-ids=text, as a visitor's id is text");
            Checks.require(names.add(name), "types." + name, "is declared twice; names ignore case");
        });
        auth.clients().forEach((name, client) -> client.check(name, names));
        trustedProxies.forEach(range -> Checks.require(
                range.matches("[\\p{XDigit}.:]+(/\\d{1,3})?"),
                "trusted-proxies",
                "takes addresses such as 10.0.0.0/8, but has '" + range + "'"));
        Set<String> webhookNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        webhooks.forEach((name, webhook) -> {
            webhook.check(name, names);
            Checks.require(webhookNames.add(name), "webhooks." + name, "is declared twice; names ignore case");
        });
    }

    /** The settings of a configured type. */
    public TypeSettings of(BizType type) {
        return requireNonNull(types.get(type.name()));
    }

    public boolean takesVisitors() {
        return types.values().stream().anyMatch(TypeSettings::visitors);
    }

    /** Where count events go: each destination's name and its types, all in lower case. No types means all. */
    public Map<String, List<String>> destinations() {
        Map<String, List<String>> all = new TreeMap<>();
        if (rabbitmq.enabled()) {
            all.put(RabbitSettings.NAME, List.of());
        }
        webhooks.forEach((name, webhook) -> all.put(
                name.toLowerCase(Locale.ROOT),
                webhook.types().stream()
                        .map(type -> type.toLowerCase(Locale.ROOT))
                        .toList()));
        return all;
    }

    /** The streams of live counts on one instance. */
    public record Live(@DefaultValue("10000") int maxConnections) {

        public Live {
            Checks.require(
                    maxConnections >= 0 && maxConnections <= 1_000_000,
                    "live.max-connections",
                    "must be from 0 (off) to 1000000");
        }
    }

    /** Where records are kept. */
    public enum Store {
        MYSQL,
        POSTGRESQL,
        MONGODB,
        SQLITE;

        /** For what runs before the settings are bound. */
        public static Store in(Environment environment) {
            return Binder.get(environment).bind("likes.store", Store.class).orElse(MYSQL);
        }
    }

    /** The store's file, from the working directory. */
    public record Sqlite(@DefaultValue("likes.db") String file) {

        public Sqlite {
            Checks.require(!file.isBlank(), "sqlite.file", "must name a file");
        }
    }

    /** The built-in timer. */
    public record Flush(@DefaultValue("60s") Duration interval) {
        public Flush {
            Checks.atLeast(Duration.ofMillis(100), interval, "flush.interval");
        }
    }

    /** Unflushed changes per partition: past the soft limit it flushes early, past the hard one it refuses writes. */
    public record Backlog(
            @DefaultValue("20000") long softLimit,
            @DefaultValue("1000000") long hardLimit) {
        public Backlog {
            Checks.require(softLimit > 0, "backlog.soft-limit", "must be positive");
            Checks.require(hardLimit >= softLimit, "backlog.hard-limit", "must not be below likes.backlog.soft-limit");
        }
    }

    /** What stays in Redis, and in an instance's own copies. */
    public record Cache(
            @DefaultValue("likes") String keyPrefix,
            @DefaultValue("30m") Duration idle,
            @DefaultValue("1000000") long maxItems,
            @DefaultValue("64MB") DataSize localSize,
            @DefaultValue("false") boolean abandonUnflushed,
            @DefaultValue("false") boolean trustEvictionPolicy) {
        public Cache {
            Checks.require(
                    keyPrefix.matches("[A-Za-z0-9_.:-]{1,64}"), "cache.key-prefix", "must match [A-Za-z0-9_.:-]{1,64}");
            Checks.atLeast(Duration.ofMillis(100), idle, "cache.idle");
            Checks.require(maxItems > 0, "cache.max-items", "must be positive");
            Checks.require(
                    localSize.toBytes() == 0 || localSize.toKilobytes() >= 64,
                    "cache.local-size",
                    "must be 0 (off) or at least 64KB; a size needs its unit, as in 64MB");
        }

        /** A partition's even share of its type's budget. */
        public long budgetOf(Partition partition) {
            return Math.max(1, maxItems / partition.type().partitions());
        }
    }

    /** The sites whose pages may call the service. */
    public record Cors(@DefaultValue List<String> allowedOrigins) {
        public Cors {
            allowedOrigins.forEach(origin -> Checks.require(
                    origin.matches("\\*|[a-z][a-z0-9+.-]*://[^\\s/]+/?"),
                    "cors.allowed-origins",
                    "takes origins such as https://example.com, but has '" + origin + "'"));
        }
    }

    /** On one instance: each user's writes, and each address's new visitors. */
    public record RateLimit(
            @DefaultValue("300") int writesPerMinute,
            @DefaultValue("30") int visitorsPerHour) {

        public RateLimit {
            Checks.require(visitorsPerHour >= 0, "rate-limit.visitors-per-hour", "must be 0 (off) or more");
            Checks.require(writesPerMinute >= 0, "rate-limit.writes-per-minute", "must be 0 (off) or more");
        }
    }
}
