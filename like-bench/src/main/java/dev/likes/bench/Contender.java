package dev.likes.bench;

/** A row of the results. */
enum Contender {
    SERVICE("like-service"),
    RELEASE("like-service, the release"),
    JWT("like-service, users' JWTs"),
    BUTTON("like-service, the button's requests"),
    LIKE_CLIENT("like-service, through LikeClient"),
    WRITE_THROUGH("like-service, write-through"),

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

    boolean isWithoutRedis() {
        return this == SQLITE || this == POSTGRESQL;
    }

    Sender sender() {
        return switch (this) {
            case JWT -> Sender.USER;
            case BUTTON -> Sender.BUTTON;
            case LIKE_CLIENT -> Sender.LIKE_CLIENT;
            default -> Sender.SERVICE;
        };
    }

    boolean runs(Workload workload) {
        return switch (workload) {
            case HOT -> true;
            case STATUS -> this != WRITE_THROUGH;
            case ZIPF, MIX -> this != WRITE_THROUGH && sender() == Sender.SERVICE;
            case COLD -> this == SERVICE || this == RELEASE || isBaseline();
            case VOTES -> this == SERVICE || this == RELEASE;
            case RETURNING, SCATTERED, LIKERS -> false;
        };
    }
}
