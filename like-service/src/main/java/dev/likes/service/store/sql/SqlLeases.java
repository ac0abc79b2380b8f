package dev.likes.service.store.sql;

import dev.likes.service.store.Leases;
import java.time.Duration;

record SqlLeases(LeaseMapper mapper) implements Leases {

    @Override
    public boolean take(String name, String owner, Duration time) {
        return mapper.renew(name, owner, time.toMillis()) || mapper.add(name, owner, time.toMillis());
    }
}
