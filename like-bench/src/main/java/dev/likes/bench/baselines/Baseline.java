package dev.likes.bench.baselines;

import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;

/** The routes of one design, below the path that its class names. */
interface Baseline {

    record Liked(String bizId, boolean liked, long count, boolean changed) {
        Liked(long bizId, long count, boolean changed) {
            this(Long.toString(bizId), true, count, changed);
        }
    }

    @PutMapping("/{bizId}")
    Liked like(@PathVariable long bizId, @RequestHeader("X-User-Id") long userId);

    /** Those of the ids that the user likes. These designs leave counts to the business service's column. */
    @GetMapping
    List<String> status(@RequestParam List<Long> bizIds, @RequestHeader("X-User-Id") long userId);

    /** Does what the design leaves to a timer. */
    @PostMapping("/flush")
    default void flush() {}

    /** The stored counts of these items. */
    @PostMapping("/stored")
    default Map<Long, Long> stored(@RequestBody List<Long> bizIds) {
        throw new UnsupportedOperationException("This design stores nothing");
    }
}
