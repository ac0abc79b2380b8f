package dev.likes.service.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {

    @Test
    void theUserHashIsTheStartOfSha1() {
        assertThat(UserHash.of(1)).isEqualTo(0x356a192bL);
        assertThat(UserHash.of(42)).isEqualTo(0x92cfceb3L);
    }

    @Test
    void aPageCoversTheHashesWithItsDigits() {
        Page page = Page.of(new LikeKey(7, 42), 2);
        assertThat(List.of(page.firstHash(), page.lastHash())).containsExactly(0x92000000L, 0x92ffffffL);
        assertThat(page.ancestor(1).children()).contains(page);
        assertThat(Page.root(7).lastHash()).isEqualTo(0xffffffffL);
    }

    @Test
    void thePartitionIsTheCrc32OfTheDecimalId() {
        var type = new BizType(
                1,
                "a",
                7,
                BizType.Durability.WRITE_BEHIND,
                BizType.Events.NONE,
                "",
                Rules.SERVICES_ONLY,
                IdKind.NUMBER,
                Reactions.NONE);
        assertThat(type.partitionOf(123456789).index()).isEqualTo((int) (0xCBF43926L % 7));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0",
                "000",
                "-1",
                "+1",
                "1.0",
                "1e3",
                " 1",
                "９",
                "9223372036854775808",
                "18446744073709551617"
            })
    void anIdIsAPositiveLongInAsciiDigits(String text) {
        assertThat(Id.numberIn(text)).isEmpty();
    }

    @Test
    void versionsFollowTheClockAndNeverRepeat() {
        Instant now = Instant.ofEpochSecond(1_798_218_000);
        long first = ItemCount.versionAfter(0, now);
        assertThat(first).isEqualTo(1_798_218_000_000_000L);
        assertThat(ItemCount.versionAfter(first, now.minusSeconds(3600))).isEqualTo(first + 1);
    }
}
