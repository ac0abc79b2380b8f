package dev.likes.service.store;

import java.util.List;

/** The merges, erasures and purges that are under way. */
public interface JobTable {

    /** One job. Its {@code work} says what is to be done, as JSON in ASCII. */
    record Row(long id, String work) {}

    /** By id. */
    List<Row> jobs();

    /** Under {@link Catalog#lock}, so that the ids rise in the order of the commits. */
    void add(Row job);

    void remove(long id);
}
