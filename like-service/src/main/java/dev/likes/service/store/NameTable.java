package dev.likes.service.store;

import java.util.Collection;
import java.util.Map;

/** The texts behind the negative ids. A name is written with the first change that brings it, in the same transaction. */
public interface NameTable {
    /** The scope of users' names. That of an item's name is its type's id. */
    int USERS = 0;

    /** A stored name. A marked one is about to be deleted, unless a like saves it again first. */
    record Name(String text, boolean marked) {}

    /** Within a {@link Ledger.Transaction}. */
    interface Writer extends NameTable {

        /** Adds these names, and takes the mark off those that are about to be deleted. An existing name keeps its text. */
        void saveNames(int scope, Map<Long, String> names);

        void deleteName(int scope, long id);
    }

    /** The names of those ids that have one. */
    Map<Long, Name> names(int scope, Collection<Long> ids);

    /** Marks a user's name with this token. */
    void markForDeletion(long userId, String token);

    /** Deletes a user's name if it still has this token. */
    void deleteIfMarked(long userId, String token);
}
