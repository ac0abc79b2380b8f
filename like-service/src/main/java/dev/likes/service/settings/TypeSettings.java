package dev.likes.service.settings;

import dev.likes.service.model.BizType.Access;
import dev.likes.service.model.BizType.Durability;
import dev.likes.service.model.BizType.Events;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings under {@code likes.types.<name>}. */
public record TypeSettings(
        @DefaultValue("write-behind") Durability durability,
        @DefaultValue("merged") Events events,
        @DefaultValue("") String routingKey,
        @DefaultValue("public") Access access,
        @DefaultValue("false") boolean publicLikers,
        @DefaultValue("1") int partitions) {

    public String routingKeyFor(String name) {
        return routingKey.isEmpty() ? name + ".times.changed" : routingKey;
    }

    void check(String name) {
        String setting = "types." + name;
        Checks.require(
                name.matches("[A-Za-z][A-Za-z0-9_-]{0,31}"),
                setting,
                "needs a name that matches [A-Za-z][A-Za-z0-9_-]{0,31}");
        Checks.require(partitions >= 1 && partitions <= 256, setting + ".partitions", "must be from 1 to 256");
        Checks.require(
                routingKey.matches("[!-~&&[^*#]]{0,255}"),
                setting + ".routing-key",
                "must be at most 255 ASCII characters, without spaces, * or #");
    }
}
