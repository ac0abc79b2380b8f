package dev.likes.service.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.likes.service.model.ItemRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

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
        return textOf(values.next());
    }

    /** An integer reply, or a number that came as text because Lua's doubles cannot hold it. */
    long number() {
        Object value = values.next();
        return value instanceof Long number ? number : Long.parseLong(textOf(value));
    }

    /** Most items have none, which comes as the number 0. */
    ItemRule rule() {
        return values.next() instanceof byte[] text ? RuleTexts.parse(new String(text, UTF_8)) : ItemRule.NONE;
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

    /** The rest of the reply, where each number follows its name. */
    ToLongFunction<String> namedNumbers() {
        Map<String, Long> numbers = new HashMap<>();
        while (hasNext()) {
            numbers.put(text(), number());
        }
        return name -> requireNonNull(numbers.get(name), name);
    }

    private static String textOf(Object value) {
        return value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
    }
}
