/**
 * The store on MySQL, PostgreSQL and SQLite. They share all code. Most of the store's interfaces are MyBatis mappers here, whose
 * statements join the {@code SqlLedger}'s transaction if there is one. {@link dev.likes.service.store.sql.Dialect} has the words that
 * differ, and a mapper has several forms of each statement that differs by more.
 */
@NullMarked
package dev.likes.service.store.sql;

import org.jspecify.annotations.NullMarked;
