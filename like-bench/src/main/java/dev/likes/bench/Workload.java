package dev.likes.bench;

/** What the clients do. Every like is by a new user, so every like changes something. */
enum Workload {
    HOT("Likes on one hot item"),
    ZIPF("Likes on 10,000 items, Zipf"),
    STATUS("Status of 20 ids"),
    MIX("95 statuses to 5 likes"),
    COLD("Likes on cold items");

    final String title;

    Workload(String title) {
        this.title = title;
    }
}
