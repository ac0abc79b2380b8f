package dev.likes.service.admin.transfer;

import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the day of a like, where it can be only one. */
final class Dates {

    /** What the caller says of dates such as 01/02/2025. */
    enum Order {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST
    }

    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,?\\h+)?";
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})";
    private static final String YEAR = "(?<year>\\d{4})";
    private static final String GAP = "[-/.,\\h]{0,3}";

    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.年](\\d{1,2})[-/.月](\\d{1,2})日?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[-/.] ?(\\d{1,2})[-/.] ?(\\d{4})");
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d{1,2}[-/. ](\\d{1,2}|[A-Za-z]{3,9})[-/. ]\\d{2}");
    private static final Pattern[] WITH_NAME = Stream.of(
                    DAY + GAP + MONTH + GAP + YEAR,
                    MONTH + GAP + DAY + "[-/.,\\h]{1,3}" + YEAR,
                    YEAR + GAP + MONTH + GAP + DAY)
            .map(form -> Pattern.compile(WEEKDAY + form, Pattern.CASE_INSENSITIVE))
            .toArray(Pattern[]::new);

    private final Order order;

    Dates(Order order) {
        this.order = order;
    }

    /**
     * The day that {@code date}, a part of the cell's {@code value}, stands for; empty if it has no form of a date.
     *
     * @throws DateTimeException if there is no such day
     */
    Optional<LocalDate> read(String column, String value, String date) throws BadValue {
        Matcher parts = YEAR_FIRST.matcher(date);
        if (parts.matches()) {
            return Optional.of(LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3)));
        }
        if (parts.usePattern(YEAR_LAST).matches()) {
            int first = number(parts, 1);
            int second = number(parts, 2);
            if (order == Order.UNKNOWN && first != second && first <= 12 && second <= 12) {
                throw new BadValue(
                        column,
                        value,
                        "is ambiguous, as it could have the day or the month first; say which with date-order=day-first or month-first");
            }
            boolean dayFirst = order == Order.UNKNOWN ? first > 12 : order == Order.DAY_FIRST;
            return Optional.of(LocalDate.of(number(parts, 3), dayFirst ? second : first, dayFirst ? first : second));
        }
        if (SHORT_YEAR.matcher(date).matches()) {
            throw new BadValue(
                    column, value, "is ambiguous, as its year could be first or last; write the year in four digits");
        }
        return Stream.of(WITH_NAME)
                .map(form -> form.matcher(date))
                .filter(Matcher::matches)
                .findFirst()
                .flatMap(named -> monthNamed(named.group("month"))
                        .map(month -> LocalDate.of(
                                Integer.parseInt(named.group("year")), month, Integer.parseInt(named.group("day")))));
    }

    /** An English name, or its first three letters or more. */
    private static Optional<Month> monthNamed(String name) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst();
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }
}
