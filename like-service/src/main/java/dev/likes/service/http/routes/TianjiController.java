package dev.likes.service.http.routes;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.ReadAllowance;
import dev.likes.service.http.server.Exchange;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** The two routes that Tianji's portal and clients like it call. */
@RestController
@Tag(name = "Likes")
class TianjiController {

    private final BizTypes types;
    private final IdReader ids;
    private final Likes likes;
    private final Statuses statuses;
    private final ReadAllowance allowance;

    TianjiController(BizTypes types, IdReader ids, Likes likes, Statuses statuses, ReadAllowance allowance) {
        this.types = types;
        this.ids = ids;
        this.likes = likes;
        this.statuses = statuses;
        this.allowance = allowance;
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    @Schema(requiredProperties = {"bizId", "bizType", "liked"})
    record LikeForm(
            @Schema(implementation = String.class, example = "42") @Nullable
            JsonNode bizId,

            @Schema(example = "article") @Nullable String bizType,

            @Schema(implementation = Boolean.class) @Nullable
            JsonNode liked) {}

    @PostMapping("/likes")
    @Operation(summary = "Like or unlike, in the form that Tianji's portal and clients like it send")
    CompletableFuture<Void> submit(Caller caller, @RequestBody LikeForm form) {
        caller.requireUser();
        if (form.bizType() == null) {
            throw Refusal.invalid("bizType is missing");
        }
        return likes.set(
                        caller,
                        Likes.Click.inBody(form.bizType(), form.bizId(), null, form.liked()),
                        Deadline.forRequest())
                .thenRun(() -> {});
    }

    @GetMapping("/likes/list")
    @Operation(summary = "Those of up to 200 ids that the user likes; without bizType, under any type")
    @Parameter(name = "bizIds", in = ParameterIn.QUERY, example = "1,2,3", schema = @Schema(type = "string"))
    CompletableFuture<List<String>> liked(
            Caller caller, @RequestParam(required = false) @Nullable String bizType, HttpServletRequest request) {
        caller.requireUser();
        Deadline deadline = Deadline.forRequest();
        List<String> texts = RequestIds.inQuery(Exchange.of(request));
        return TypeChanged.repeating(() -> {
            List<BizType> asked = bizType == null || bizType.isEmpty()
                    ? types.configured().stream().filter(caller::mayUse).toList()
                    : List.of(caller.requireAccessTo(types.named(bizType)));
            texts.forEach(text -> requireFit(asked, text));
            return allowance
                    .within(
                            caller,
                            asked.size() * texts.size(),
                            () -> Futures.all(asked, type -> likedOf(caller, type, texts, deadline)))
                    .thenApply(byType -> texts.stream()
                            .flatMap(text -> byType.stream().flatMap(liked -> Stream.ofNullable(liked.get(text))))
                            .distinct()
                            .toList());
        });
    }

    /** The liked items among those texts that fit the type's ids, each as replies write it. */
    private CompletableFuture<Map<String, String>> likedOf(
            Caller caller, BizType type, List<String> texts, Deadline deadline) {
        List<String> fitting =
                texts.stream().distinct().filter(text -> fits(type, text)).toList();
        List<Id> items = fitting.stream().map(text -> itemOf(type, text)).toList();
        return statuses.read(caller, type, items, deadline)
                .thenApply(found -> IntStream.range(0, items.size())
                        .filter(i -> found.statuses().get(i).holds(0))
                        .boxed()
                        .collect(toMap(fitting::get, i -> items.get(i).text())));
    }

    private void requireFit(List<BizType> asked, String text) {
        if (asked.stream().noneMatch(type -> fits(type, text))) {
            asked.forEach(type -> itemOf(type, text));
        }
    }

    private boolean fits(BizType type, String text) {
        return ids.tryItem(type, RequestIds.stripped(type, text)) != null;
    }

    private Id itemOf(BizType type, String text) {
        return ids.item(type, "bizIds", RequestIds.stripped(type, text));
    }
}
