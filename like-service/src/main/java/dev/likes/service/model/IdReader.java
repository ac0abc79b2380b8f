package dev.likes.service.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Checks a caller's id and gives it its number. A text that is a plain decimal from 1 up is that number, which is why a
 * type can change from numbers to text. Any other text is a hash in the negative range. The hash has a secret key, so
 * nobody can craft two ids with one number.
 */
public class IdReader {
    private static final int MOST_ITEM_BYTES = 2048;
    private static final int MOST_USER_CHARACTERS = 255;
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Pages mark themselves with 0 and -1, verifying uses -2, and scans start after the lowest long. */
    private static final long HIGHEST_HASH = -3;

    private static final ThreadLocal<MessageDigest> SHA256 = ThreadLocal.withInitial(IdReader::sha256);

    private final byte[] key;
    private final IdKind userIds;

    public IdReader(byte[] key, IdKind userIds) {
        this.key = key.clone();
        this.userIds = userIds;
    }

    /** The store's secret, as it is written there. */
    public String key() {
        return HexFormat.of().formatHex(key);
    }

    public IdKind userIds() {
        return userIds;
    }

    /** The item's id, or a refusal that names the field. */
    public Id item(BizType type, String field, @Nullable String text) {
        Id id = text == null ? null : tryItem(type, text);
        return id != null ? id : refuse(field, text, itemRule(type));
    }

    /** The user's id, or a refusal that names the field. */
    public Id user(String field, @Nullable String text) {
        Id id = text == null ? null : tryUser(text);
        return id != null ? id : refuse(field, text, userRule());
    }

    public @Nullable Id tryItem(BizType type, String text) {
        return read(type.ids(), text, IdReader::isItemText);
    }

    public @Nullable Id tryUser(String text) {
        return read(userIds, text, IdReader::isUserText);
    }

    /** What an item's id must be, to follow "must be". */
    public static String itemRule(BizType type) {
        return rule(
                type.ids(),
                "1 to " + MOST_ITEM_BYTES
                        + " bytes of UTF-8, without control characters, and without white space at either end");
    }

    public String userRule() {
        return rule(
                userIds, "1 to " + MOST_USER_CHARACTERS + " printable ASCII characters, without a space at either end");
    }

    /** An id in a JSON body: a string, or a whole number's digits. A fraction or an exponent may have been rounded. */
    public static @Nullable String textOf(String field, @Nullable JsonNode id) {
        if (id == null || id.isNull()) {
            return null;
        }
        if (!id.isString() && !id.isIntegralNumber()) {
            throw new Refusal(
                    Reason.INVALID_ID,
                    field + " must be a string or a whole number, but is " + Refusal.quote(id.toString()));
        }
        return id.isString() ? id.stringValue() : id.toString();
    }

    private @Nullable Id read(IdKind kind, String text, Predicate<String> isText) {
        OptionalLong number = Id.numberIn(text);
        return switch (kind) {
            case NUMBER -> number.isPresent() ? Id.of(number.getAsLong()) : null;
            case UUID -> UUID_FORM.matcher(text).matches() ? hashed(text.toLowerCase(Locale.ROOT)) : null;
            case TEXT ->
                number.isPresent() && text.charAt(0) != '0'
                        ? Id.of(number.getAsLong())
                        : isText.test(text) ? hashed(text) : null;
        };
    }

    private Id hashed(String text) {
        MessageDigest digest = SHA256.get();
        digest.update(key);
        long hash = ByteBuffer.wrap(digest.digest(text.getBytes(UTF_8))).getLong() | Long.MIN_VALUE;
        return new Id(Math.max(Long.MIN_VALUE + 1, Math.min(HIGHEST_HASH, hash)), text);
    }

    private static boolean isItemText(String text) {
        if (text.isEmpty()
                || text.length() > MOST_ITEM_BYTES
                || isSpace(text.charAt(0))
                || isSpace(text.charAt(text.length() - 1))) {
            return false;
        }
        for (int at = 0, point; at < text.length(); at += Character.charCount(point)) {
            point = text.codePointAt(at);
            if (Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE) {
                return false;
            }
        }
        return text.length() <= MOST_ITEM_BYTES / 3 || text.getBytes(UTF_8).length <= MOST_ITEM_BYTES;
    }

    private static boolean isUserText(String text) {
        return !text.isEmpty()
                && text.length() <= MOST_USER_CHARACTERS
                && text.strip().length() == text.length()
                && text.chars().allMatch(each -> each >= ' ' && each <= '~');
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }

    private static String rule(IdKind kind, String forText) {
        return switch (kind) {
            case NUMBER -> "a whole number from 1 to " + Long.MAX_VALUE;
            case UUID -> "a UUID of 36 characters";
            case TEXT -> forText;
        };
    }

    private static Id refuse(String field, @Nullable String text, String rule) {
        throw new Refusal(
                Reason.INVALID_ID,
                text == null ? field + " is missing" : field + " must be " + rule + ", but is " + Refusal.quote(text));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
