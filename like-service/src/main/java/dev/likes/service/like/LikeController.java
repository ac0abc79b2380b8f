package dev.likes.service.like;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.access.Caller;
import dev.likes.service.access.RateLimit;
import dev.likes.service.cache.WriteResult;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.ids.IdReader;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.Reactions;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Likes")
class LikeController {
    private final BizTypes types;
    private final IdReader ids;
    private final Likes likes;
    private final RateLimit rateLimit;

    LikeController(BizTypes types, IdReader ids, Likes likes, RateLimit rateLimit) {
        this.types = types;
        this.ids = ids;
        this.likes = likes;
        this.rateLimit = rateLimit;
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record LikeResult(
            String bizType,
            String bizId,
            boolean liked,
            long count,
            boolean changed,

            @Schema(description = "On a type with reactions: each one's count") @Nullable
            Map<String, Long> counts,

            @Schema(description = "On a type with reactions: those that the user holds") @Nullable
            List<String> mine) {}

    record LikeBody(
            @Schema(implementation = String.class, example = "42") @Nullable
            JsonNode bizId,

            @Schema(implementation = Boolean.class) @Nullable
            JsonNode liked,

            @Schema(
                    description = "One of the type's reactions; by default the first",
                    nullable = true,
                    example = "null")
            @Nullable
            String reaction) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record LikeForm(
            @Schema(implementation = String.class, example = "42") @Nullable
            JsonNode bizId,

            @Schema(example = "article") @Nullable String bizType,

            @Schema(implementation = Boolean.class) @Nullable
            JsonNode liked) {}

    @PutMapping("/api/v1/likes/{bizType}/{bizId}")
    @Operation(summary = "Like an item, or react to it")
    LikeResult like(
            Caller caller,
            @PathVariable String bizType,
            @PathVariable String bizId,
            @RequestParam(required = false) @Nullable String reaction) {
        return set(caller, bizType, () -> bizId, reaction, true);
    }

    @DeleteMapping("/api/v1/likes/{bizType}/{bizId}")
    @Operation(summary = "Take a like or a reaction back; with reaction=*, whatever the user holds")
    LikeResult unlike(
            Caller caller,
            @PathVariable String bizType,
            @PathVariable String bizId,
            @RequestParam(required = false) @Nullable String reaction) {
        return set(caller, bizType, () -> bizId, reaction, false);
    }

    @PostMapping("/api/v1/likes/{bizType}")
    @Operation(summary = "Either, with the id in the body, which carries any text through any proxy")
    LikeResult set(
            Caller caller,
            @PathVariable String bizType,
            @RequestParam(required = false) @Nullable String reaction,
            @RequestBody LikeBody body) {
        caller.requireUser();
        if (reaction != null && body.reaction() != null && !reaction.equalsIgnoreCase(body.reaction())) {
            throw new Refusal(
                    Reason.INVALID_REQUEST,
                    "reaction is " + Refusal.quote(reaction) + " in the query, but " + Refusal.quote(body.reaction())
                            + " in the body");
        }
        return set(
                caller,
                bizType,
                () -> IdReader.textOf("bizId", body.bizId()),
                reaction != null ? reaction : body.reaction(),
                flag(body.liked()));
    }

    @PostMapping("/likes")
    @Operation(summary = "Like or unlike, in the form that Tianji's portal and clients like it send")
    void submit(Caller caller, @RequestBody LikeForm form) {
        caller.requireUser();
        if (form.bizType() == null) {
            throw new Refusal(Reason.INVALID_REQUEST, "bizType is missing");
        }
        set(caller, form.bizType(), () -> IdReader.textOf("bizId", form.bizId()), null, flag(form.liked()));
    }

    /** The id is read late, so that a caller without rights learns that first. */
    private LikeResult set(
            Caller caller, String bizType, Supplier<@Nullable String> bizId, @Nullable String reaction, boolean liked) {
        Id user = caller.requireUser();
        return TypeChanged.repeating(() -> {
            BizType type = caller.requireAccessTo(types.named(bizType));
            Id item = ids.item(type, "bizId", bizId.get());
            Change change = new Change(item, user, liked, Change.NOW, Change.Cause.USER)
                    .ofReaction(reactionOf(type, reaction, liked));
            rateLimit.admitWrite(user.number());
            WriteResult result = likes.set(type, change);
            ItemStatus after = ItemStatus.of(type, item, result.item());
            return new LikeResult(
                    type.name(),
                    after.bizId(),
                    after.liked(),
                    after.count(),
                    result.changed(),
                    after.counts(),
                    after.mine());
        });
    }

    private static int reactionOf(BizType type, @Nullable String name, boolean liked) {
        if (!liked && "*".equals(name)) {
            return type.reactions().isEmpty() ? Reactions.FIRST : Reactions.ANY;
        }
        BizType reaction = type.forReaction(name);
        if (liked) {
            type.rules().requireInUse(reaction);
        }
        return reaction.reaction();
    }

    private static boolean flag(@Nullable JsonNode liked) {
        if (liked == null || !liked.isBoolean()) {
            throw new Refusal(Reason.INVALID_REQUEST, "liked must be true or false");
        }
        return liked.booleanValue();
    }
}
