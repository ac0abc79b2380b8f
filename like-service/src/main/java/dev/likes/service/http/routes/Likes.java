package dev.likes.service.http.routes;

import dev.likes.service.engine.Items;
import dev.likes.service.engine.Marks;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.RateLimit;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** A click, in whichever form it came: who may make it, and what they are told. */
@Component
class Likes {

    private final BizTypes types;
    private final IdReader ids;
    private final Items items;
    private final Marks marks;
    private final RateLimit rateLimit;

    Likes(BizTypes types, IdReader ids, Items items, Marks marks, RateLimit rateLimit) {
        this.types = types;
        this.ids = ids;
        this.items = items;
        this.marks = marks;
        this.rateLimit = rateLimit;
    }

    /** The id is read late, so that a caller without rights learns that first. */
    record Click(
            String bizType,
            Supplier<@Nullable String> bizId,
            @Nullable String reaction,
            boolean liked) {

        static Click inBody(
                String bizType, @Nullable JsonNode bizId, @Nullable String reaction, @Nullable JsonNode liked) {
            if (liked == null || !liked.isBoolean()) {
                throw Refusal.invalid("liked must be true or false");
            }
            return new Click(bizType, () -> IdReader.textOf("bizId", bizId), reaction, liked.booleanValue());
        }
    }

    CompletableFuture<byte[]> set(Caller caller, Click click, Deadline deadline) {
        Id user = caller.requireUser();
        return TypeChanged.repeating(() -> {
            BizType type = caller.requireWritesTo(types.named(click.bizType()));
            Id item = ids.item(type, "bizId", click.bizId().get());
            if (click.liked()) {
                type.rules().requireFitting(item);
            }
            Change change = new Change(item, user, click.liked(), Change.NOW, Change.Cause.USER)
                    .ofReaction(reactionOf(type, click));
            rateLimit.admitWrite(user.number());
            return marks.of(user.number(), deadline)
                    .thenCompose(mark -> {
                        if (mark.blocked() && click.liked()) {
                            throw new Refusal(Reason.USER_BLOCKED, "The user is blocked");
                        }
                        return items.click(type, change, deadline);
                    })
                    .thenApply(applied -> Replies.like(type, item, applied));
        });
    }

    private static int reactionOf(BizType type, Click click) {
        if (!click.liked() && "*".equals(click.reaction())) {
            return Reactions.ANY;
        }
        Reaction reaction = type.reaction(click.reaction());
        if (click.liked()) {
            type.rules().requireInUse(reaction);
        }
        return reaction.id();
    }
}
