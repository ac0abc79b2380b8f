package dev.likes.testkit;

/** A server that can be like-service's store. */
public interface StoreServer {

    Server process();

    /** The database of that name, created if need be. */
    Database database(String name);
}
