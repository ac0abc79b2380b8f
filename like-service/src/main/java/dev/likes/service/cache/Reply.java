package dev.likes.service.cache;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A script's array reply, read from the front, and the epoch in which it ran. */
final class Reply {

    private final Iterator<?> values;
    private final long epoch;

    Reply(List<?> values, long epoch) {
        this.values = values.iterator();
        this.epoch = epoch;
    }

    long epoch() {
        return epoch;
    }

    boolean hasNext() {
        return values.hasNext();
    }

    String text() {
        return values.next().toString();
    }

    /** An integer reply, or a number that came as text because Lua's doubles cannot hold it. */
    long number() {
        Object value = values.next();
        return value instanceof Long number ? number : Long.parseLong(value.toString());
    }

    boolean flag() {
        return number() == 1;
    }

    List<Long> remainingNumbers() {
        List<Long> numbers = new ArrayList<>();
        while (hasNext()) {
            numbers.add(number());
        }
        return numbers;
    }
}
