/**
 * One batch into the store, in one transaction: records, counts, trends, names, and the messages that announce the counts.
 * {@code BatchWriter} holds the transaction, for a flush and for a recovery alike.
 */
@NullMarked
package dev.likes.service.ledger;

import org.jspecify.annotations.NullMarked;
