package dev.likes.service.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BodyBudgetTest {

    @Test
    void largeBodiesShareTheBudgetAndSmallOnesNeedNone() {
        var budget = new BodyBudget(1_000_000);
        assertThat(budget.grow(0, 600_000)).isTrue();
        assertThat(budget.grow(0, 400_000)).isTrue();
        assertThat(budget.grow(400_000, 600_000)).isFalse();
        assertThat(budget.grow(0, 8000)).isTrue();

        budget.release(600_000);
        assertThat(budget.grow(400_000, 1_000_000)).isTrue();
    }
}
