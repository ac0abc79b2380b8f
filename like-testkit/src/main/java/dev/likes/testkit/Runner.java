package dev.likes.testkit;

/** Runs one program, as a process or in a container. Its port and its data stay the same over restarts. */
interface Runner {

    void start();

    boolean isAlive();

    /** Asks it to end, and waits. */
    void stop();

    /** Ends it without warning. */
    void kill();

    /** Freezes it: connections stay open, and nothing answers. */
    void pause();

    void resume();

    /** The end of its output, for an error message. */
    String lastWords();
}
