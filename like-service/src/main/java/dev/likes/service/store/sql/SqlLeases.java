package dev.likes.service.store.sql;

import dev.likes.service.store.Leases;
import dev.likes.service.store.Outbox;
import java.time.Duration;

record SqlLeases(LeaseMapper mapper, Dialect dialect) implements Leases {

    /** Instances of release 1.0.0 may run beside this one, so the broker's lease stays where they look for it. */
    @Override
    public boolean take(String name, String owner, Duration time) {
        if (dialect == Dialect.MYSQL && name.equals(Outbox.BROKER)) {
            return mapper.takeInStoreRow(owner, time.toSeconds());
        }
        return mapper.renew(name, owner, time.toMillis()) || mapper.add(name, owner, time.toMillis());
    }
}
