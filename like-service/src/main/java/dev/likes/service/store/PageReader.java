package dev.likes.service.store;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.Like;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the users of many pages with one query. */
public record PageReader(Records records, Reaction reaction) {

    /** The users of each page. It reads a bounded number of rows, and leaves out the pages that are too big for Redis. */
    public Map<Page, List<Long>> read(Collection<Page> pages) {
        if (pages.isEmpty()) {
            return Map.of();
        }
        int limit = pages.size() * Page.MAX_USERS + 1;
        List<Like> likes = records.inPages(reaction, pages, limit);
        if (likes.size() == limit) {
            return pages.size() == 1 ? Map.of() : readSingly(pages);
        }
        Map<Page, List<Long>> users = new HashMap<>();
        Map<Long, Set<Integer>> depths = new HashMap<>();
        for (Page page : pages) {
            users.put(page, new ArrayList<>());
            depths.computeIfAbsent(page.bizId(), item -> new HashSet<>()).add(page.depth());
        }
        for (Like like : likes) {
            for (int depth : requireNonNull(depths.get(like.bizId()))) {
                List<Long> page = users.get(Page.of(like.key(), depth));
                if (page != null) {
                    page.add(like.userId());
                }
            }
        }
        users.values().removeIf(page -> page.size() > Page.MAX_USERS);
        return users;
    }

    private Map<Page, List<Long>> readSingly(Collection<Page> pages) {
        Map<Page, List<Long>> users = new HashMap<>();
        pages.forEach(page -> users.putAll(read(List.of(page))));
        return users;
    }
}
