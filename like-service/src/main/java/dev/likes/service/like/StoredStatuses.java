package dev.likes.service.like;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.cache.ItemLookup;
import dev.likes.service.cache.Lookup;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.LikeKey;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Answers from the store what Redis has not loaded. */
final class StoredStatuses {
    private StoredStatuses() {}

    /** The look-ups of these like keys, with each gap filled. */
    static Map<Long, ItemLookup> complete(
            Records records, BizType type, List<LikeKey> keys, Map<Long, ItemLookup> cached) {
        Map<Long, List<Lookup>> all = keys.stream()
                .collect(toMap(
                        LikeKey::bizId,
                        key -> new ArrayList<>(
                                requireNonNull(cached.get(key.bizId())).reactions())));
        List<BizType> reactions = type.eachReaction();
        for (int place = 0; place < reactions.size(); place++) {
            fill(records, reactions.get(place), place, keys, all);
        }
        return all.entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        item -> new ItemLookup(
                                type.reactions().exclusive() ? withOneHeld(item.getValue()) : item.getValue())));
    }

    private static void fill(
            Records records, BizType reaction, int place, List<LikeKey> keys, Map<Long, List<Lookup>> all) {
        Function<LikeKey, List<Lookup>> lookupsOf = key -> requireNonNull(all.get(key.bizId()));
        List<LikeKey> missing = keys.stream()
                .filter(key -> !lookupsOf.apply(key).get(place).loaded())
                .toList();
        Set<LikeKey> liked = records.existing(
                        reaction, missing.stream().filter(LikeKey::hasUser).toList())
                .keySet();
        Map<Long, ItemCount> counts = records.counts(
                reaction,
                missing.stream()
                        .filter(key -> !lookupsOf.apply(key).get(place).hasCount())
                        .map(LikeKey::bizId)
                        .toList());
        for (LikeKey key : missing) {
            Lookup partial = lookupsOf.apply(key).get(place);
            long count = partial.hasCount()
                    ? partial.count()
                    : counts.getOrDefault(key.bizId(), ItemCount.none(key.bizId()))
                            .count();
            lookupsOf.apply(key).set(place, new Lookup(true, liked.contains(key), count, 0));
        }
    }

    /** The reactions were read one after another, so a switch meanwhile can show as both. Either was true during the request. */
    private static List<Lookup> withOneHeld(List<Lookup> reactions) {
        List<Lookup> result = new ArrayList<>();
        for (Lookup reaction : reactions) {
            boolean second = reaction.liked() && result.stream().anyMatch(Lookup::liked);
            result.add(second ? new Lookup(true, false, Math.max(0, reaction.count() - 1), 0) : reaction);
        }
        return result;
    }
}
