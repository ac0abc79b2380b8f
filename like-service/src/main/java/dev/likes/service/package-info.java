/**
 * The like service. Its packages are the steps of a like's way, in three tiers: features ({@code like}, {@code browse},
 * {@code flush}, {@code publish}, {@code admin}, {@code transfer}, {@code monitor}, {@code access}, {@code web}), then
 * {@code cache} and {@code store}, then {@code model}, {@code settings} and {@code waiting}.
 */
@NullMarked
package dev.likes.service;

import org.jspecify.annotations.NullMarked;
