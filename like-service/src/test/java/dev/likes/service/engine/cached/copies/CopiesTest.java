package dev.likes.service.engine.cached.copies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Page;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.runtime.settings.LikeSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;

@Tag("long")
class CopiesTest {
    /** Harder than a crawl, whose ids are asked for once and never copied. */
    @Test
    void tenMillionCopiedItemsTakeNoMoreHeapThanTheBound() {
        LikeSettings settings = new Binder(List.of()).bindOrCreate("likes", LikeSettings.class);
        long before = heapInUse();
        var copies = new Copies(settings, new SimpleMeterRegistry());
        for (long item = 1; item <= 10_000_000; item++) {
            var page = new ReactionPage(0, new Page(item, (int) (item % 2), 0));
            copies.put(
                    new Copies.Key(null, Copies.Kind.COUNTS_AND_PAGES, item),
                    ItemCopy.of(1, new long[] {5}, ItemRule.NONE).with(page, new long[(int) (item % 10)]));
        }
        long used = heapInUse() - before;

        System.out.printf("MEASURED copies after 10,000,000 items: %,d bytes of heap%n", used);
        assertThat(copies.isOn()).isTrue();
        assertThat(used)
                .isBetween(
                        settings.cache().localSize().toBytes() / 2,
                        settings.cache().localSize().toBytes());
    }

    /** The serial collector leaves some garbage in place, except in every fourth full collection. */
    private static long heapInUse() {
        return LongStream.generate(() -> {
                    ManagementFactory.getMemoryMXBean().gc();
                    return ManagementFactory.getMemoryMXBean()
                            .getHeapMemoryUsage()
                            .getUsed();
                })
                .limit(4)
                .min()
                .orElseThrow();
    }
}
