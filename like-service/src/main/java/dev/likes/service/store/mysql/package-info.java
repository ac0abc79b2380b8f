/** The store on MySQL, through MyBatis-Plus. The schema is in {@code sql/}. */
@NullMarked
package dev.likes.service.store.mysql;

import org.jspecify.annotations.NullMarked;
