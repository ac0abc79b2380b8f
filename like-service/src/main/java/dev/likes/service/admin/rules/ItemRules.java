package dev.likes.service.admin.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sets and reads items' owners and states. Whatever has been acknowledged is in the store, so it is read there. */
@Component
public class ItemRules {

    private final Engine engine;
    private final ItemTable items;
    private final NameTable names;
    private final Pool store;

    ItemRules(Engine engine, ItemTable items, NameTable names, Pools pools) {
        this.engine = engine;
        this.items = items;
        this.names = names;
        this.store = pools.store();
    }

    /** An item as services see it. */
    public record Item(
            String bizId,
            @Nullable String owner,
            String state,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String into) {

        public static Item of(BizType type, String bizId, ItemRule rule, Names users) {
            Id into = rule.into();
            return new Item(
                    bizId,
                    users.ofOwner(rule),
                    into != null ? "merged" : type.rules().stateOf(rule).name().toLowerCase(Locale.ROOT),
                    into == null ? null : into.text());
        }
    }

    public CompletableFuture<Item> get(BizType type, Id item, Deadline deadline) {
        return store.run(deadline, () -> {
            ItemRule rule = items.rules(type, List.of(item.number())).apply(item.number());
            return Item.of(type, item.text(), rule, Names.ofUsers(names, Stream.of(rule.owner())));
        });
    }

    /** The edits are of different items. All are checked before any is made. */
    public CompletableFuture<?> set(BizType type, List<ItemEdit> edits, Deadline deadline) {
        return store.run(deadline, () -> rulesOf(type, edits)).thenCompose(rules -> {
            edits.forEach(edit -> edit.applyTo(rules.apply(edit.item().number())));
            return Futures.all(
                    edits,
                    edit -> engine.edit(type, edit.item().number(), edit.names(), edit::applyTo, deadline)
                            .thenApply(stored -> edit));
        });
    }

    /** Only a new state can be refused. */
    private LongFunction<ItemRule> rulesOf(BizType type, List<ItemEdit> edits) {
        return items.rules(
                type,
                edits.stream()
                        .filter(edit -> edit.state() != null)
                        .map(edit -> edit.item().number())
                        .toList());
    }
}
