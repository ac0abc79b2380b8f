package dev.likes.bench;

/** A part of the benchmark. Each starts its own instances. */
enum Part {
    /** like-service beside the baselines, and beside a release. */
    DESIGNS,
    /** Latency around a flush. It needs the Zipf likes of {@code DESIGNS}. */
    FLUSH,
    /** Text ids and reactions beside a plain type. */
    VARIANTS,
    /** Statuses that no copy helps with, beside the same with local copies off. */
    SCATTERED,
    /** A large store beside a small one. */
    SIZES,
    /** Newest likers, ranking windows, PostgreSQL and a webhook, each beside the same without. */
    FEEDS,
    /** The jar on SQLite, with the JVM options of the docs: its memory, and its start beside a release's. */
    ONE_JAR,
    /** Owners and marks beside none, sign-in merges among 100 types, and what an owner of 100,000 items has received. */
    RULES,
    /** 10,000 streams of live counts, beside 1,000 likes a second. */
    STREAMS,
    /** A 7-day ranking over 5,000,000 likes. */
    TRENDING,
    /** The heap after a crawl of 10,000,000 ids. */
    CRAWL
}
