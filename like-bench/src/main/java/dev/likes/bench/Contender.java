package dev.likes.bench;

/** A row of the results. */
enum Contender {
    SERVICE("like-service"),
    RELEASE("like-service, the release"),
    JWT("like-service, users' JWTs"),
    WRITE_THROUGH("like-service, write-through"),
    WRITE_THROUGH_JWT("like-service, write-through, JWTs"),
    SQLITE("like-service on SQLite, without Redis"),
    POSTGRESQL("like-service on PostgreSQL, without Redis"),
    BASELINE_1("1. MySQL on every click"),
    BASELINE_2("2. Redis Set, MySQL counter"),
    BASELINE_3("3. MongoDB, Redis counter"),
    BASELINE_4("4. Redis alone, no records"),
    BASELINE_4_DIRECT("4. The same, without dispatch"),
    BASELINE_5("5. Empty handler"),
    BASELINE_5_DIRECT("5. The same, without dispatch");

    final String title;

    Contender(String title) {
        this.title = title;
    }

    boolean isBaseline() {
        return name().startsWith("BASELINE");
    }

    boolean isWriteThrough() {
        return this == WRITE_THROUGH || this == WRITE_THROUGH_JWT;
    }

    boolean isWithoutRedis() {
        return this == SQLITE || this == POSTGRESQL;
    }

    boolean sendsJwts() {
        return this == JWT || this == WRITE_THROUGH_JWT;
    }

    Contender withJwts() {
        return isWriteThrough() ? WRITE_THROUGH_JWT : JWT;
    }

    boolean runs(Workload workload) {
        return workload != Workload.RETURNING
                && workload != Workload.SCATTERED
                && workload != Workload.LIKERS
                && (workload != Workload.VOTES || !(isBaseline() || isWithoutRedis()))
                && (workload != Workload.COLD || !isWithoutRedis())
                && (!isWriteThrough() || workload == Workload.HOT);
    }
}
