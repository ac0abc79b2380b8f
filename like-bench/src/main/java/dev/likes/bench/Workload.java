package dev.likes.bench;

/** What the clients do. Every like changes something. It is by a new user, but for {@code RETURNING}. */
enum Workload {
    HOT("Likes on one hot item"),
    ZIPF("Likes on 10,000 items, Zipf"),
    STATUS("Status of 20 ids"),
    LIKERS("Status of 20 ids with 3 likers each"),
    MIX("95 statuses to 5 likes"),
    COLD("Likes on cold items"),
    VOTES("Up and down votes, Zipf"),
    RETURNING("Zipf likes by users who have liked before"),
    SCATTERED("Statuses spread evenly over 1,000,000 items");

    final String title;

    Workload(String title) {
        this.title = title;
    }
}
