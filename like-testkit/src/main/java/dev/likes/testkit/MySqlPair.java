package dev.likes.testkit;

import java.nio.file.Path;

/** A pair of MySQL servers, which can hold business-demo's database too. */
public final class MySqlPair extends SqlPair {

    MySqlPair(Path directory) {
        super(directory, MySqlServer::lean);
    }

    @Override
    public MySqlDatabase database(String name) {
        return (MySqlDatabase) super.database(name);
    }
}
