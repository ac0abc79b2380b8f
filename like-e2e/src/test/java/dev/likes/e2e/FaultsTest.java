package dev.likes.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Last, since it takes every core from the tests that run beside this module. */
@Order(Integer.MAX_VALUE)
class FaultsTest {

    @Tag("long")
    @Test
    void aShortRunWithEachKindOfFaultBreaksNoPromise() {
        assertThat(Commands.run("faults", "--seed", "1", "--writes", "20000", "--faults", "15"))
                .isZero();
    }

    @Tag("long")
    @ParameterizedTest(name = "{0}")
    @ValueSource(strings = {"cluster", "sentinel"})
    void failoversUnderLoadBreakNoPromise(String redis) {
        assertThat(Commands.run(
                        "faults",
                        "--redis",
                        redis,
                        "--seed",
                        "7",
                        "--writes",
                        "30000",
                        "--faults",
                        "4",
                        "--kinds",
                        "FAIL_OVER,FAIL_OVER_HUNG"))
                .isZero();
    }

    @Tag("long")
    @ParameterizedTest(name = "{0}")
    @ValueSource(strings = {"sqlite", "postgresql"})
    void withoutRedisNothingIsLost(String store) {
        assertThat(Commands.run(
                        "faults",
                        "--redis",
                        "none",
                        "--store",
                        store,
                        "--seed",
                        "3",
                        "--writes",
                        "20000",
                        "--faults",
                        "9"))
                .isZero();
    }

    /** These servers and instances take most of two cores by themselves, so there are few clients. */
    @Tag("long")
    @Test
    void shardedServersUnderFourInstancesBreakNoPromise() {
        assertThat(Commands.run(
                        "faults --redis cluster --store sharded-mongodb --instances 4 --clients 16 --seed 5 --writes 10000 --faults 6 --kinds RESHARD,KILL_INSTANCE,KILL_STORE,PAUSE_STORE,SWITCH_STORE,FAIL_OVER"
                                .split(" ")))
                .isZero();
    }
}
