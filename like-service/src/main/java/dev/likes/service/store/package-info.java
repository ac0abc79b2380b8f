/**
 * The durable side, as small interfaces: {@code Catalog} (types and partitions), {@code Ledger} (writes under a
 * partition's lock), {@code Records} (reads), and one for each further table, such as {@code Outbox}. The subpackages {@code sql} and
 * {@code mongo} implement them, and nothing outside learns which is in use. Failures are Spring's {@code DataAccessException}
 * or {@code TransactionException}.
 */
@NullMarked
package dev.likes.service.store;

import org.jspecify.annotations.NullMarked;
