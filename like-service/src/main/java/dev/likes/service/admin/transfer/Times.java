package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Change;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the time of a like. Whatever could mean two moments is rejected. */
final class Times {

    /** The time of day ends a value, or stands before its year, as in {@code Sun Jan 12 22:08:20 UTC 2025}. */
    private static final Pattern TIME_OF_DAY = Pattern.compile(
            "(?:T\\h*|,?\\h+(?:at\\h)?)(?<hour>\\d{1,2}):(?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "(?:\\h?(?<half>[AP])\\.?M\\.?)?"
                    + "(?:\\h?(?<offset>(?:UTC|GMT)?[+-]\\d{2}(?::?\\d{2})?|Z|UTC|GMT)(?: \\([^)]*\\))?)?"
                    + "(?<year> \\d{4})?$",
            Pattern.CASE_INSENSITIVE);

    private static final int MAX_LENGTH = 100;
    private static final Pattern EPOCH = Pattern.compile("(\\d{1,18})(?:\\.(\\d{1,9}))?");

    /** As epoch time, a spreadsheet's day number or a date without separators would fall before this. */
    private static final Instant EARLIEST_EPOCH = Instant.parse("1990-01-01T00:00:00Z");

    /** A like that is dated further ahead would stay the newest, and outweigh its user's clicks, until then. */
    private static final Duration CLOCKS_DIFFER_BY = Duration.ofMinutes(1);

    private static final long LEAST_MILLIS = 100_000_000_000L;

    private final ZoneId zone;
    private final Dates dates;
    private final Instant latest;

    /** Times without an offset are in {@code zone}. */
    Times(ZoneId zone, Dates.Order order, Instant now) {
        this.dates = new Dates(order);
        this.zone = zone;
        this.latest = now.plus(CLOCKS_DIFFER_BY);
    }

    /** Epoch milliseconds, or {@link Change#NOW} for an empty value. */
    long read(String column, String value) throws BadValue {
        if (value.isEmpty()) {
            return Change.NOW;
        }
        Instant time = parse(column, value);
        if (time.isAfter(latest) || time.isBefore(Instant.ofEpochMilli(1))) {
            throw new BadValue(
                    column,
                    value,
                    time.isAfter(latest)
                            ? "is in the future; a time without an offset is read in the zone " + zone.getId()
                                    + ", and zone= can name another"
                            : "is not after the start of 1970");
        }
        return time.toEpochMilli();
    }

    private Instant parse(String column, String value) throws BadValue {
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
        if (value.length() > MAX_LENGTH) {
            throw unknownForm(column, value);
        }
        return dateAndTime(column, value);
    }

    private Instant dateAndTime(String column, String value) throws BadValue {
        try {
            Matcher time = TIME_OF_DAY.matcher(value);
            boolean timed = time.find();
            String date = timed ? value.substring(0, time.start()) + requireNonNullElse(time.group("year"), "") : value;
            LocalDateTime local = dates.read(column, value, date)
                    .orElseThrow(() -> unknownForm(column, value))
                    .atTime(timed ? timeOfDay(time) : LocalTime.MIDNIGHT);
            String offset = timed ? time.group("offset") : null;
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

    private static LocalTime timeOfDay(Matcher time) {
        int hour = number(time, "hour");
        String half = time.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
        }
        return LocalTime.of(hour, number(time, "minute"), number(time, "second"), nanos(time.group("fraction")));
    }

    private static BadValue unknownForm(String column, String value) {
        return new BadValue(
                column,
                value,
                "is not a time such as 2025-01-12 22:08:20 or 12 Jan 2025, or epoch seconds or milliseconds in plain digits");
    }

    private static int number(Matcher time, String group) {
        return Integer.parseInt(requireNonNullElse(time.group(group), "0"));
    }

    private static int nanos(@Nullable String fraction) {
        return fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
    }
}
