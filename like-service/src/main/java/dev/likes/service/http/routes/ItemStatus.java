package dev.likes.service.http.routes;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An item as a caller sees it. {@code liked} and {@code count} speak of the first reaction; the next two need reactions. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ItemStatus(
        String bizId,
        boolean liked,
        long count,
        @Nullable Map<String, Long> counts,
        @Nullable List<String> mine,
        @Nullable List<String> likers) {

    static ItemStatus of(BizType type, Id item, Status status, @Nullable List<Listed> newest) {
        List<Reactions.Named> reactions = type.reactions().all();
        List<String> mine = reactions.isEmpty()
                ? null
                : IntStream.range(0, reactions.size())
                        .filter(status::holds)
                        .mapToObj(place -> reactions.get(place).name())
                        .toList();
        List<String> likers = newest == null
                ? null
                : newest.stream().map(row -> row.id().text()).toList();
        return new ItemStatus(
                item.text(), status.holds(0), status.count(0), type.reactions().counts(status::count), mine, likers);
    }
}
