package dev.likes.service.redis;

/** An error reply that the cache acts on itself, such as {@code LIKES_EPOCH 42}. It never leaves this package. */
final class ScriptError extends RuntimeException {
    private final String code;
    private final String argument;

    ScriptError(String code, String argument) {
        super(code + " " + argument, null, false, false);
        this.code = code;
        this.argument = argument;
    }

    String code() {
        return code;
    }

    String argument() {
        return argument;
    }
}
