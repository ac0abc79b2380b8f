package dev.likes.service.redis;

import static java.util.stream.Collectors.joining;

import dev.likes.service.model.StoreId;
import dev.likes.service.model.UserMark;
import dev.likes.service.runtime.settings.LikeSettings;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** The latest marks on users, in Redis, so that every instance learns of them soon, also while the store is down. */
@Component
public class MarkFeed {

    private static final Lua ADD = Lua.of(Lua.file("server/users"));
    private static final String TRANSACTIONS_KEPT = "100";

    private final RedisCalls redis;
    private final String key;

    MarkFeed(RedisCalls redis, LikeSettings settings, StoreId storeId) {
        this.redis = redis;
        this.key = Keys.users(settings.cache().keyPrefix(), storeId);
    }

    /** The marks of one transaction. It names the version before its own, so that none can go missing unseen. */
    public record Entry(long previous, long version, List<UserMark> marks) {}

    /** Returns whether it was missing. */
    public boolean add(Entry entry) {
        String text = entry.marks().stream()
                .map(mark -> " " + mark.userId() + " " + mark.blocked() + " " + mark.tokensFrom())
                .collect(joining("", entry.previous() + " " + entry.version(), ""));
        return redis.run(ADD, List.of(key), List.of(Long.toString(entry.version()), text, TRANSACTIONS_KEPT))
                .get(0)
                .equals(1L);
    }

    /** Those of this version and later ones, in their order. */
    public List<Entry> from(long version) {
        return redis.above(key, version - 1).stream().map(MarkFeed::parse).toList();
    }

    private static Entry parse(String text) {
        String[] words = text.split(" ", -1);
        List<UserMark> marks = new ArrayList<>();
        for (int at = 2; at < words.length; at += 3) {
            marks.add(new UserMark(
                    Long.parseLong(words[at]), Boolean.parseBoolean(words[at + 1]), Long.parseLong(words[at + 2])));
        }
        return new Entry(Long.parseLong(words[0]), Long.parseLong(words[1]), marks);
    }
}
