package dev.likes.service.store;

import java.nio.file.Path;

/** A store that is one file has this. */
public interface Backups {

    /** Writes a consistent copy into this empty file, while likes go on. */
    void copyInto(Path file);
}
