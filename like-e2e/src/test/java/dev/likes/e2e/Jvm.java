package dev.likes.e2e;

import java.util.List;

/** JVM options for the applications under test. */
final class Jvm {

    /** Starts sooner and runs slower. */
    static final List<String> QUICK = List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private Jvm() {}
}
