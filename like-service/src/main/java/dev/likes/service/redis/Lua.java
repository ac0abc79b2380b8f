package dev.likes.service.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.script.DigestUtils;

/** A script's text, and the hash by which Redis knows it. */
record Lua(String text, String sha) {
    static Lua of(String text) {
        return new Lua(text, DigestUtils.sha1DigestAsHex(text));
    }

    /** The text of a file in {@code resources/lua}. */
    static String file(String name) {
        try {
            return new ClassPathResource("lua/" + name + ".lua").getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
