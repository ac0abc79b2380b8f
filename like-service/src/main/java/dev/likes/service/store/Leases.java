package dev.likes.service.store;

import java.time.Duration;

/** Lets one instance at a time do a piece of background work. A lease ends by the store's clock. */
public interface Leases {

    /** Takes or renews the lease, unless another owner has it. A time of zero gives it up. */
    boolean take(String name, String owner, Duration time);

    /** For a piece of work that has ended for good. */
    void forget(String name);
}
