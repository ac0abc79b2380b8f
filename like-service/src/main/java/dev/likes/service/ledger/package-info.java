/**
 * One batch into the store, in one transaction: records, counts, trends, names, and the messages that announce the counts.
 * {@code BatchWriter} holds the transaction, for a flush, a recovery and the engine without Redis alike.
 */
@NullMarked
package dev.likes.service.ledger;

import org.jspecify.annotations.NullMarked;
