package dev.likes.bench;

/** Who sends a trial's requests. */
enum Sender {
    /** A business service's token and the user's id, from the benchmark's own lean client. */
    SERVICE,
    /** The same with the user's JWT in their place. */
    USER,
    /** What the button sends from a page: a JWT, a browser's headers, and a JSON body that arrives after them. */
    BUTTON,
    /** like-api's client with its defaults, on a thread for each connection. */
    LIKE_CLIENT
}
