package dev.likes.service.model;

/** The random name of one store. Redis keys carry it, so two deployments cannot mix their data by mistake. */
public record StoreId(String value) {}
