package dev.likes.bench.load;

import java.util.function.Consumer;

/**
 * A request, as it goes over the wire, in ASCII.
 *
 * @param text its request line, its headers, the empty line that ends them, and its body unless that comes later
 * @param later is sent once the other connections have had their turn; as a rule it is empty
 * @param whenAnswered is told whether the reply was a 200
 */
public record Request(String text, String later, Consumer<Boolean> whenAnswered) {
    public Request(String text, Consumer<Boolean> whenAnswered) {
        this(text, "", whenAnswered);
    }
}
