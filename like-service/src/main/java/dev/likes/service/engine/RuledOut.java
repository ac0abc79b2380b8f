package dev.likes.service.engine;

import dev.likes.service.model.ItemRule;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;

/** An item's rule is in the way of a change. {@link Items} tells a user why; bulk work meets this only while the item is being merged. */
public final class RuledOut extends Refusal {

    private final transient ItemRule rule;

    public RuledOut(ItemRule rule) {
        super(Reason.RECOVERING, "The item is being merged; repeat the request");
        this.rule = rule;
    }

    public ItemRule rule() {
        return rule;
    }
}
