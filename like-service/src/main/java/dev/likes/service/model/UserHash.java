package dev.likes.service.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The first 32 bits of SHA-1 of a user id's decimal text. It spreads likers over pages, and Lua can compute it too. */
public final class UserHash {

    private static final ThreadLocal<MessageDigest> SHA1 = ThreadLocal.withInitial(UserHash::sha1);

    private UserHash() {}

    public static long of(long userId) {
        byte[] digest = SHA1.get().digest(Long.toString(userId).getBytes(US_ASCII));
        return Integer.toUnsignedLong(ByteBuffer.wrap(digest).getInt());
    }

    private static MessageDigest sha1() {
        try {
            return MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-1", e);
        }
    }
}
