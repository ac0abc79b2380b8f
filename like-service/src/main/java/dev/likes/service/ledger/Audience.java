package dev.likes.service.ledger;

import static java.util.stream.Collectors.toSet;

import dev.likes.service.model.BizType;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.store.Destinations;
import dev.likes.service.store.Outbox;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Says which destinations get a type's events: those in this instance's settings, and those that others have told the store of. */
@Component
class Audience {

    private final Map<String, List<String>> own;

    Audience(LikeSettings settings) {
        this.own = settings.destinations();
    }

    Set<String> of(Outbox.Writer outbox, BizType type) {
        if (type.events() == BizType.Events.NONE) {
            return Set.of();
        }
        List<String> only = List.of(type.name().toLowerCase(Locale.ROOT));
        Stream<Map.Entry<String, List<String>>> stored =
                outbox.destinations().stream().map(each -> Map.entry(each.name(), each.types()));
        return Stream.concat(own.entrySet().stream(), stored)
                .filter(each -> Destinations.covers(each.getValue(), only))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }
}
