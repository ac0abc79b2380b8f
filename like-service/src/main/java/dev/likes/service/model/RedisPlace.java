package dev.likes.service.model;

/** Where an instance keeps its Redis keys, as its settings say. Two addresses may well lead to one server. */
public record RedisPlace(String address, int database, String keyPrefix) {

    /** Of an instance that runs without Redis. */
    public static final RedisPlace NONE = new RedisPlace("", 0, "");
}
