package dev.likes.service.admin.transfer;

import dev.likes.service.model.BizType;
import dev.likes.service.model.failure.Refusal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** How to read a file, and whether to change anything. */
public record ImportOptions(
        ZoneId zone,
        Dates.Order dateOrder,
        ColumnNames columns,
        TypeNames types,
        ValuePairs reactions,
        boolean dryRun) {

    /**
     * From a request's query.
     *
     * @param declared the names of all types
     */
    public static ImportOptions of(BizType type, List<String> declared, Map<String, String[]> query) {
        return new ImportOptions(
                zoneOf(value(query, "zone", "")),
                orderOf(value(query, "date-order", "")),
                columnsOf(Table.LIKES, query),
                new TypeNames(type, declared, ValuePairs.parse("types", value(query, "types", ""), declared)),
                ValuePairs.parse("reactions", value(query, "reactions", ""), ReactionNames.of(type)),
                flag(query, "dry-run"));
    }

    static ColumnNames columnsOf(Table table, Map<String, String[]> query) {
        return ColumnNames.parse(
                table, value(query, "columns", ""), query.containsKey("header") ? flag(query, "header") : null);
    }

    private static String value(Map<String, String[]> query, String name, String ifAbsent) {
        return String.join(",", query.getOrDefault(name, new String[] {ifAbsent}));
    }

    private static ZoneId zoneOf(String zone) {
        try {
            // In a query string, the plus of "+08:00" arrives as a space.
            return ZoneId.of(zone.isEmpty() ? "UTC" : zone.replace(' ', '+'));
        } catch (DateTimeException unknown) {
            throw wrong("zone", "a time zone such as Asia/Shanghai or +08:00", zone);
        }
    }

    private static Dates.Order orderOf(String order) {
        return switch (order) {
            case "" -> Dates.Order.UNKNOWN;
            case "day-first" -> Dates.Order.DAY_FIRST;
            case "month-first" -> Dates.Order.MONTH_FIRST;
            default -> throw wrong("date-order", "day-first or month-first", order);
        };
    }

    static boolean flag(Map<String, String[]> query, String name) {
        String flag = value(query, name, "false");
        if (!flag.matches("(?i)true|false")) {
            throw wrong(name, "true or false", flag);
        }
        return Boolean.parseBoolean(flag);
    }

    private static Refusal wrong(String parameter, String expected, String value) {
        return Refusal.invalid(parameter + " must be " + expected + ", but is " + Refusal.quote(value));
    }
}
