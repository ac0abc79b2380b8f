package dev.likes.service.like;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.access.Caller;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.ItemLookup;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.ids.IdReader;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Ids;
import dev.likes.service.model.Listed;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Likes")
class StatusController {
    private static final int MOST_LIKERS = 10;
    private static final int MOST_IDS_WITH_LIKERS = 100;

    private final BizTypes types;
    private final IdReader ids;
    private final Statuses statuses;

    StatusController(BizTypes types, IdReader ids, Statuses statuses) {
        this.types = types;
        this.ids = ids;
        this.statuses = statuses;
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StatusList(
            List<ItemStatus> items,

            @Schema(description = "On a type with reactions: whether a user holds at most one") @Nullable
            Boolean exclusive) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record StatusQuery(
            @Schema(implementation = String[].class, example = "[\"1\", \"2\"]") @Nullable
            JsonNode bizIds,

            @Schema(
                    implementation = Integer.class,
                    description = "How many of each item's newest likers to add, from 1 to 10",
                    nullable = true,
                    example = "null")
            @Nullable
            JsonNode likers) {}

    @GetMapping("/api/v1/likes/{bizType}")
    @Operation(summary = "Counts of up to 200 items, and whether the caller likes each")
    @Parameter(name = "bizIds", in = ParameterIn.QUERY, example = "1,2,3")
    @Parameter(name = "likers", in = ParameterIn.QUERY, schema = @Schema(implementation = Integer.class))
    StatusList status(Caller caller, @PathVariable String bizType, HttpServletRequest request) {
        return status(
                caller, bizType, request, likersInQuery(request), type -> RequestIds.itemsInQuery(request, ids, type));
    }

    @PostMapping("/api/v1/likes/{bizType}/query")
    @Operation(summary = "The same for up to 1,000 items, whose ids may hold commas")
    StatusList query(
            Caller caller, @PathVariable String bizType, @RequestBody StatusQuery query, HttpServletRequest request) {
        String likers = query.likers() == null || query.likers().isNull()
                ? likersInQuery(request)
                : query.likers().toString();
        return status(
                caller,
                bizType,
                request,
                likers,
                type -> RequestIds.distinct(ids, type, RequestIds.inBody(query.bizIds()).stream()));
    }

    @GetMapping("/likes/list")
    @Operation(summary = "Those of up to 200 ids that the user likes; without bizType, under any type")
    @Parameter(name = "bizIds", in = ParameterIn.QUERY, example = "1,2,3")
    List<String> liked(
            Caller caller, @RequestParam(required = false) @Nullable String bizType, HttpServletRequest request) {
        caller.requireUser();
        return TypeChanged.repeating(() -> {
            List<BizType> asked = bizType == null || bizType.isEmpty()
                    ? types.configured().stream().filter(caller::mayUse).toList()
                    : List.of(caller.requireAccessTo(types.named(bizType)));
            List<Candidate> candidates = RequestIds.inQuery(request).stream()
                    .flatMap(text -> candidates(asked, text).stream())
                    .distinct()
                    .toList();
            var found = statuses.of(
                    candidates.stream().collect(groupingBy(Candidate::type, mapping(Candidate::item, toList()))),
                    Statuses.Reader.of(caller, request),
                    Deadline.forRequest());
            return candidates.stream()
                    .filter(each ->
                            lookup(found, each.type(), each.item()).first().liked())
                    .map(each -> each.item().text())
                    .distinct()
                    .toList();
        });
    }

    private record Candidate(BizType type, Id item) {}

    /** The text as an item of each type whose ids it fits. It must fit one. */
    private List<Candidate> candidates(List<BizType> asked, String text) {
        List<Candidate> candidates = new ArrayList<>();
        for (BizType type : asked) {
            Id item = ids.tryItem(type, RequestIds.inQuery(type, text));
            if (item != null) {
                candidates.add(new Candidate(type, item));
            }
        }
        return candidates.isEmpty()
                ? asked.stream()
                        .map(type -> new Candidate(type, ids.item(type, "bizIds", text)))
                        .toList()
                : candidates;
    }

    private StatusList status(
            Caller caller,
            String bizType,
            HttpServletRequest request,
            @Nullable String likers,
            Function<BizType, List<Id>> itemsOf) {
        return TypeChanged.repeating(() -> {
            BizType type = likers == null
                    ? caller.requireAccessTo(types.named(bizType))
                    : caller.requireLikersOf(types.named(bizType));
            List<Id> items = itemsOf.apply(type);
            int each = likers == null ? 0 : likersForEach(likers, items.size());
            var reader = Statuses.Reader.of(caller, request);
            Deadline deadline = Deadline.forRequest();
            Map<Long, ItemLookup> found = statuses.of(type, items, reader, deadline);
            Map<Long, List<Listed>> newest =
                    each == 0 ? Map.of() : statuses.likers(type, found, each, reader, deadline);
            List<ItemStatus> all = new ArrayList<>(items.size());
            for (Id item : items) {
                ItemStatus status = ItemStatus.of(type, item, requireNonNull(found.get(item.number())));
                all.add(each == 0 ? status : status.with(newest.getOrDefault(item.number(), List.of())));
            }
            return new StatusList(
                    all, type.reactions().isEmpty() ? null : type.reactions().exclusive());
        });
    }

    private static @Nullable String likersInQuery(HttpServletRequest request) {
        String[] values = request.getQueryString() == null ? null : request.getParameterValues("likers");
        return values == null ? null : String.join(",", values);
    }

    private static int likersForEach(String text, int items) {
        long each = Ids.tryParse(text).orElse(0);
        if (each < 1 || each > MOST_LIKERS) {
            throw new Refusal(
                    Reason.INVALID_REQUEST,
                    "likers must be a number from 1 to " + MOST_LIKERS + ", but is " + Refusal.quote(text));
        }
        if (items > MOST_IDS_WITH_LIKERS) {
            throw new Refusal(
                    Reason.TOO_MANY_IDS,
                    "bizIds has " + items + " ids, but with likers the limit is " + MOST_IDS_WITH_LIKERS);
        }
        return (int) each;
    }

    private static ItemLookup lookup(Map<BizType, Map<Long, ItemLookup>> found, BizType type, Id item) {
        return requireNonNull(requireNonNull(found.get(type)).get(item.number()));
    }
}
