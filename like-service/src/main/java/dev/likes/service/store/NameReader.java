package dev.likes.service.store;

import java.util.Collection;
import java.util.Map;

/** Reads names, inside a transaction or outside of one. */
public interface NameReader {

    /** The names of those ids that have one. */
    Map<Long, NameTable.Name> names(int scope, Collection<Long> ids);
}
