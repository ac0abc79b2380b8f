package dev.likes.service.redis;

import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;

/** Redis does not hold this partition in a state that can be trusted. {@code Recoveries} mends that. */
public final class PartitionClosed extends Refusal {

    public PartitionClosed(Partition partition) {
        super(Reason.RECOVERING, "The cache of " + partition + " is being rebuilt; repeat the request");
    }
}
