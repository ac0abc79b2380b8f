package dev.likes.service.http.routes;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.admin.rules.ItemEdit;
import dev.likes.service.admin.rules.ItemRules;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/items/{bizType}")
@Tag(name = "Items and users")
class ItemController {

    private static final int MOST_ITEMS = 1000;

    private final BizTypes types;
    private final IdReader ids;
    private final ItemRules rules;

    ItemController(BizTypes types, IdReader ids, ItemRules rules) {
        this.types = types;
        this.ids = ids;
        this.rules = rules;
    }

    /** A field that is missing is null, and one that is null is a {@code NullNode}. */
    @Schema(description = "A field that is missing stays as it is")
    record ItemFields(
            @Schema(
                    implementation = String.class,
                    types = {"string", "null"},
                    example = "9",
                    description = "Null clears it")
            @Nullable
            JsonNode owner,

            @Schema(
                    implementation = String.class,
                    allowableValues = {"open", "locked", "hidden"})
            @Nullable
            JsonNode state) {}

    @Schema(requiredProperties = "bizId")
    record NamedItem(
            @Schema(implementation = String.class, example = "42") @Nullable
            JsonNode bizId,

            @Schema(
                    implementation = String.class,
                    types = {"string", "null"},
                    example = "9",
                    description = "Null clears it")
            @Nullable
            JsonNode owner,

            @Schema(
                    implementation = String.class,
                    allowableValues = {"open", "locked", "hidden"})
            @Nullable
            JsonNode state) {}

    @Schema(requiredProperties = "items")
    record ItemList(@Nullable List<@Nullable NamedItem> items) {}

    record Updated(int updated) {}

    @GetMapping("/{bizId}")
    @Operation(summary = "An item's owner and state")
    CompletableFuture<ItemRules.Item> item(@PathVariable String bizType, @PathVariable String bizId) {

        BizType type = types.named(bizType);
        return rules.get(type, ids.item(type, "bizId", bizId), Deadline.forRequest());
    }

    @PutMapping("/{bizId}")
    @Operation(summary = "Set those of an item's owner and state that are given")
    CompletableFuture<ItemRules.Item> setItem(
            @PathVariable String bizType, @PathVariable String bizId, @RequestBody ItemFields fields) {

        Deadline deadline = Deadline.forRequest();
        return TypeChanged.repeating(() -> {
            BizType type = types.named(bizType);
            ItemEdit edit = editOf(ids.item(type, "bizId", bizId), fields.owner(), fields.state());
            return rules.set(type, List.of(edit), deadline)
                    .thenCompose(stored -> rules.get(type, edit.item(), deadline));
        });
    }

    @PostMapping
    @Operation(summary = "The same for up to 1,000 items, all of which are checked before any is set")
    CompletableFuture<Updated> setItems(@PathVariable String bizType, @RequestBody ItemList list) {

        Deadline deadline = Deadline.forRequest();
        return TypeChanged.repeating(() -> {
            BizType type = types.named(bizType);
            List<ItemEdit> edits = editsOf(type, list.items());
            return rules.set(type, edits, deadline).thenApply(stored -> new Updated(edits.size()));
        });
    }

    private List<ItemEdit> editsOf(BizType type, @Nullable List<@Nullable NamedItem> items) {
        if (items == null) {
            throw Refusal.invalid("items is missing");
        }
        if (items.size() > MOST_ITEMS) {
            throw new Refusal(
                    Reason.TOO_MANY_IDS, "items has " + items.size() + " entries, but the limit is " + MOST_ITEMS);
        }
        Map<Long, ItemEdit> edits = new LinkedHashMap<>();
        for (NamedItem entry : items) {
            NamedItem given = requireNonNullElse(entry, new NamedItem(null, null, null));
            Id item = ids.item(type, "bizId", IdReader.textOf("bizId", given.bizId()));
            if (edits.put(item.number(), editOf(item, given.owner(), given.state())) != null) {
                throw Refusal.invalid("items has the bizId " + Refusal.quote(item.text()) + " twice");
            }
        }
        return List.copyOf(edits.values());
    }

    private ItemEdit editOf(Id item, @Nullable JsonNode owner, @Nullable JsonNode state) {
        ItemRule.State named = state != null && state.isString() ? ItemEdit.stateNamed(state.stringValue()) : null;
        if (state != null && named == null) {
            throw Refusal.invalid("state must be one of " + String.join(", ", ItemEdit.STATES) + ", but is "
                    + Refusal.quote(state.toString()));
        }
        return new ItemEdit(
                item,
                owner == null ? null : owner.isNull() ? Id.NO_USER : ids.user("owner", IdReader.textOf("owner", owner)),
                named);
    }
}
