package dev.likes.service.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Change;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the time of a like. Whatever could mean two moments is rejected. */
final class Times {

    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})(?:[Tt ] *(\\d{1,2}):(\\d{2})(?::(\\d{2})(?:[.,](\\d{1,9}))?)?(?: ?([Zz]|UTC|GMT|[+-]\\d{2}(?::?\\d{2})?))?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b.*");
    private static final Pattern EPOCH = Pattern.compile("(\\d{1,18})(?:\\.(\\d{1,9}))?");

    /** As epoch time, a spreadsheet's day number or a date without separators would fall before this. */
    private static final Instant EARLIEST_EPOCH = Instant.parse("1990-01-01T00:00:00Z");

    private static final long LEAST_MILLIS = 100_000_000_000L;

    private final ZoneId zone;
    private final Instant latest;

    /** Times without an offset are in {@code zone}. */
    Times(ZoneId zone, Instant now) {
        this.zone = zone;
        this.latest = now.plus(Duration.ofDays(1));
    }

    /** Epoch milliseconds, or {@link Change#NOW} for an empty value. */
    long read(String column, String value) throws BadValue {
        if (value.isEmpty()) {
            return Change.NOW;
        }
        Instant time = parse(column, value);
        if (time.isAfter(latest) || time.isBefore(Instant.ofEpochMilli(1))) {
            throw new BadValue(
                    column, value, time.isAfter(latest) ? "is in the future" : "is not after the start of 1970");
        }
        return time.toEpochMilli();
    }

    private Instant parse(String column, String value) throws BadValue {
        Matcher date = YEAR_FIRST.matcher(value);
        if (date.matches()) {
            return dateAndTime(column, value, date);
        }
        Matcher epoch = EPOCH.matcher(value);
        if (epoch.matches()) {
            long number = Long.parseLong(epoch.group(1));
            Instant time = number >= LEAST_MILLIS
                    ? Instant.ofEpochMilli(number)
                    : Instant.ofEpochSecond(number, nanos(epoch.group(2)));
            if (time.isBefore(EARLIEST_EPOCH)) {
                throw new BadValue(
                        column,
                        value,
                        "could be epoch time before 1990, a spreadsheet's day number or a date without separators; write it as 2025-01-12 22:08:20");
            }
            return time;
        }
        throw new BadValue(
                column,
                value,
                YEAR_LAST.matcher(value).matches()
                        ? "is ambiguous, as it could have the day or the month first; write it as 2025-01-12 22:08:20"
                        : "is not ISO 8601, 2025-01-12 22:08:20, or epoch seconds or milliseconds in plain digits");
    }

    private Instant dateAndTime(String column, String value, Matcher date) throws BadValue {
        try {
            var local = LocalDateTime.of(
                    number(date, 1),
                    number(date, 2),
                    number(date, 3),
                    number(date, 4),
                    number(date, 5),
                    number(date, 6),
                    nanos(date.group(7)));
            String offset = date.group(8);
            if (offset != null) {
                return local.atZone(ZoneId.of(offset.toUpperCase(Locale.ROOT))).toInstant();
            }
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
            if (offsets.size() != 1) {
                throw new BadValue(
                        column,
                        value,
                        (offsets.isEmpty() ? "never occurred" : "is ambiguous, as it occurred twice") + " in " + zone
                                + ", where the clocks changed then; add its offset");
            }
            return local.toInstant(offsets.get(0));
        } catch (DateTimeException impossible) {
            throw new BadValue(column, value, "is not a real date and time");
        }
    }

    private static int number(Matcher date, int group) {
        return Integer.parseInt(requireNonNullElse(date.group(group), "0"));
    }

    private static int nanos(@Nullable String fraction) {
        return fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
    }
}
