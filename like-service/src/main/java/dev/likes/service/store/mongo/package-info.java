/**
 * The store on MongoDB, through Spring Data's template. {@code Documents} has the format. A flush is one transaction
 * with majority write concern, so it needs a replica set.
 */
@NullMarked
package dev.likes.service.store.mongo;

import org.jspecify.annotations.NullMarked;
