package dev.likes.bench.load;

import java.util.function.Consumer;

/**
 * A request without a body.
 *
 * @param text its request line and headers, with the empty line that ends them
 * @param whenAnswered is told whether the reply was a 200
 */
public record Request(String text, Consumer<Boolean> whenAnswered) {}
