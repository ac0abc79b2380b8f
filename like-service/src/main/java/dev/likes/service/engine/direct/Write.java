package dev.likes.service.engine.direct;

import dev.likes.service.model.Change;
import dev.likes.service.model.ItemRule;
import dev.likes.service.runtime.threads.Deadline;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One change on its way to the store.
 *
 * @param clicksStandFrom it gives way to a click of its user from this time on, or to none with {@code Bulk.NO_CLICK_STANDS}
 * @param edit null unless the change stands for a new rule, which this makes of the item's
 */
record Write(Change change, long clicksStandFrom, @Nullable UnaryOperator<ItemRule> edit, Deadline deadline) {}
