package dev.likes.api;

import feign.Param;
import java.util.regex.Pattern;

/** Keeps a type's name to one part of a path, where a slash or two dots would lead to another route. */
public final class TypeName implements Param.Expander {

    private static final Pattern NAME = Pattern.compile("[\\w-]+");

    @Override
    public String expand(Object bizType) {
        return checked(bizType.toString());
    }

    static String checked(String bizType) {
        if (!NAME.matcher(bizType).matches()) {
            throw new LikeServiceException.UnknownBizType(
                    404, "unknown-biz-type", "A type's name has only letters, digits, _ and -");
        }
        return bizType;
    }
}
