package dev.likes.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Reaction;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Items' rules. They change only in a flush, so they are ordered with the items' likes. */
public interface ItemTable {

    /** Within a {@link Ledger.Transaction}. */
    interface Writer extends ItemTable {
        void saveRules(BizType type, Map<Long, ItemRule> rules);
    }

    /** An item with its rule. */
    @SuppressWarnings("ArrayRecordComponent") // a name is stored as bytes
    record Row(int typeId, long bizId, ItemRule.State state, long owner, long intoId, byte[] intoName) {

        public static Row of(BizType type, long bizId, ItemRule rule) {
            Id into = requireNonNullElse(rule.into(), Id.of(0));
            return new Row(
                    type.id(),
                    bizId,
                    rule.state(),
                    rule.owner(),
                    into.number(),
                    requireNonNullElse(into.name(), "").getBytes(UTF_8));
        }

        public ItemRule rule() {
            return new ItemRule(
                    state,
                    owner,
                    intoId == 0 ? null : new Id(intoId, intoName.length == 0 ? null : new String(intoName, UTF_8)));
        }
    }

    /** The rows of those items that have one. */
    List<Row> rows(BizType type, Collection<Long> items);

    /** The next rows of a type, by id. */
    List<Row> rowsAfter(BizType type, long afterBizId, int limit);

    /** Some of the items that a user owns, of any type. */
    List<Row> ownedBy(long userId, int limit);

    /** The types of which a user owns an item. */
    List<Integer> typesOwnedBy(long userId);

    /** The sum of one reaction's counts over the items that a user owns, but for the hidden ones. */
    long received(Reaction reaction, long userId);

    /** Each item's rule, which is {@link ItemRule#NONE} for any other. */
    default LongFunction<ItemRule> rules(BizType type, Collection<Long> items) {
        Map<Long, ItemRule> rules =
                items.isEmpty() ? Map.of() : rows(type, items).stream().collect(toMap(Row::bizId, Row::rule));
        return item -> rules.getOrDefault(item, ItemRule.NONE);
    }

    /** For each of the items that has been merged, the item at the end of its lead. */
    default Map<Long, Id> leads(BizType type, Collection<Long> items) {
        Map<Long, Id> leads = new HashMap<>();
        rows(type, items).stream()
                .filter(row -> row.intoId() != 0)
                .forEach(row -> leads.put(row.bizId(), requireNonNull(row.rule().into())));
        if (!leads.isEmpty()) {
            Map<Long, Id> further =
                    leads(type, leads.values().stream().map(Id::number).toList());
            leads.replaceAll((item, next) -> further.getOrDefault(next.number(), next));
        }
        return leads;
    }
}
