package dev.likes.api;

import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** One {@link OnLikeCounts} method. It gets the entries of its type, with ids in the form that it declares. */
final class ListenerMethod {

    static final String WHY_NOT_TAKEN =
            "The bizId or userId is text, but the listener takes a List<LikeCount>, whose ids"
                    + " are numbers. Make it take a List<TextLikeCount>, and start once with likes.listener.replay-parked=true";

    /** The text {@code 007} is another id than 7. */
    private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,18}");

    private final Object bean;
    private final Method method;
    private final String bizType;
    private final boolean takesNumbers;

    ListenerMethod(Object bean, Method declared, String bizType) {
        this.takesNumbers = takesListOf(LikeCount.class, declared);
        if (!takesNumbers && !takesListOf(TextLikeCount.class, declared)) {
            throw new IllegalStateException(
                    "@OnLikeCounts needs a method that takes a List<LikeCount> or a List<TextLikeCount>: " + declared);
        }
        this.bean = bean;
        this.bizType = bizType;
        // On the bean itself, so that @Transactional applies.
        this.method = AopUtils.selectInvocableMethod(declared, bean.getClass());
        ReflectionUtils.makeAccessible(method);
    }

    /** Calls the method, and returns the entries that it cannot take. */
    List<CountMessages.Entry> offer(List<CountMessages.Entry> entries) {
        List<Object> taken = new ArrayList<>();
        List<CountMessages.Entry> left = new ArrayList<>();
        for (CountMessages.Entry entry : entries) {
            TextLikeCount count = entry.count();
            // Several types may share a routing key.
            if (!count.bizType().equalsIgnoreCase(bizType)) {
                continue;
            }
            if (!takesNumbers) {
                taken.add(count);
            } else if (isNumber(count.bizId())
                    && likeBehind(count)
                            .map(like -> isNumber(like.userId()) && (like.owner() == null || isNumber(like.owner())))
                            .orElse(true)) {
                taken.add(withNumbers(count));
            } else {
                left.add(entry);
            }
        }
        if (!taken.isEmpty()) {
            ReflectionUtils.invokeMethod(method, bean, List.copyOf(taken));
        }
        return left;
    }

    private static boolean takesListOf(Class<?> element, Method method) {
        return method.getParameterCount() == 1
                && ResolvableType.forMethodParameter(method, 0)
                        .isAssignableFrom(ResolvableType.forClassWithGenerics(List.class, element));
    }

    private static boolean isNumber(String id) {
        return NUMBER.matcher(id).matches() && new BigInteger(id).bitLength() < Long.SIZE;
    }

    /** A {@link LikeCount} knows only likes, and must not pass a "down" off as one. The like is the first reaction. */
    private static Optional<TextLikeCount.Change> likeBehind(TextLikeCount count) {
        String first = count.counts().keySet().stream().findFirst().orElse(null);
        return Optional.ofNullable(count.change()).filter(change -> first == null || first.equals(change.reaction()));
    }

    private static LikeCount withNumbers(TextLikeCount count) {
        return new LikeCount(
                count.bizType(),
                Long.parseLong(count.bizId()),
                count.likedTimes(),
                count.version(),
                likeBehind(count)
                        .map(like -> new LikeCount.Change(
                                Long.parseLong(like.userId()),
                                like.liked(),
                                like.at(),
                                like.cause(),
                                like.owner() == null ? null : Long.valueOf(like.owner())))
                        .orElse(null));
    }
}
