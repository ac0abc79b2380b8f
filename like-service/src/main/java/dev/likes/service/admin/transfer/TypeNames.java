package dev.likes.service.admin.transfer;

import dev.likes.service.model.BizType;
import java.util.List;

/**
 * Which rows of a file with a type column belong to the type that is being imported.
 *
 * @param declared the names of all types
 */
record TypeNames(BizType type, List<String> declared, ValuePairs given) {

    /** Once values are given, one that means nothing is more likely a slip than another type. */
    boolean isOurs(String column, String value) throws BadValue {
        String mapped = given.meaningOf(value);
        if (mapped != null) {
            return mapped.equalsIgnoreCase(type.name());
        }
        if (value.isEmpty()) {
            throw new BadValue(column + " is empty");
        }
        if (!given.isEmpty() && declared.stream().noneMatch(value::equalsIgnoreCase)) {
            throw new BadValue(column, value, "is no type's name, and types= maps it neither to one nor to skip");
        }
        return value.equalsIgnoreCase(type.name());
    }
}
