/**
 * The like service. {@code http} takes a like, the {@code engine} applies it in {@code redis}, the {@code ledger} writes it
 * to the {@code store}, and {@code delivery} tells consumers. {@code feeds} and {@code admin} serve lists and operators, and
 * all stand on {@code model} and {@code runtime}. {@code docs/design.md} follows one like and one recovery through them.
 */
@NullMarked
package dev.likes.service;

import org.jspecify.annotations.NullMarked;
