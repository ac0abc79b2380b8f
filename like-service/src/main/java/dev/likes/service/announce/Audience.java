package dev.likes.service.announce;

import dev.likes.service.model.BizType;
import dev.likes.service.settings.LikeSettings;
import dev.likes.service.store.Ledger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Says which destinations get a type's events: those in this instance's settings, and those that others have told the store of. */
@Component
class Audience {

    private final Map<String, List<String>> own;

    Audience(LikeSettings settings) {
        this.own = settings.destinations();
    }

    Set<String> of(Ledger.Transaction transaction, BizType type) {
        if (type.events() == BizType.Events.NONE) {
            return Set.of();
        }
        Map<String, List<String>> all = new TreeMap<>(own);
        transaction.destinations().forEach(stored -> all.putIfAbsent(stored.name(), stored.types()));
        all.values()
                .removeIf(
                        types -> !types.isEmpty() && !types.contains(type.name().toLowerCase(Locale.ROOT)));
        return all.keySet();
    }
}
