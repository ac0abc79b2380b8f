package dev.likes.service.like;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.cache.ItemLookup;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reactions;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item as a caller sees it. {@code liked} and {@code count} speak of the first reaction; the rest needs reactions. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ItemStatus(
        String bizId,
        boolean liked,
        long count,

        @Schema(description = "On a type with reactions: each one's count") @Nullable
        Map<String, Long> counts,

        @Schema(description = "On a type with reactions: those that the user holds") @Nullable
        List<String> mine,

        @Schema(description = "If they were asked for: the newest likers, newest first") @Nullable
        List<String> likers) {
    static ItemStatus of(BizType type, Id item, ItemLookup found) {
        Reactions reactions = type.reactions();
        List<String> mine = reactions.isEmpty() ? null : new ArrayList<>(1);
        for (int place = 0; mine != null && place < reactions.all().size(); place++) {
            if (found.reactions().get(place).liked()) {
                mine.add(reactions.all().get(place).name());
            }
        }
        return new ItemStatus(
                item.text(),
                found.first().liked(),
                found.first().count(),
                reactions.counts(place -> found.reactions().get(place).count()),
                mine,
                null);
    }

    ItemStatus with(List<Listed> newest) {
        List<String> users = new ArrayList<>(newest.size());
        newest.forEach(row -> users.add(row.id().text()));
        return new ItemStatus(bizId, liked, count, counts, mine, users);
    }
}
