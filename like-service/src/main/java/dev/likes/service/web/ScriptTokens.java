package dev.likes.service.web;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits JavaScript into words, literals and signs, without its comments and spaces. */
final class ScriptTokens {

    private static final Pattern SPACE = Pattern.compile("\\s+|//.*|/\\*(?s:.*?)\\*/");
    private static final Pattern TEMPLATE_PART = Pattern.compile("[`}](?:[^`$\\\\]++|\\\\.|\\$(?!\\{))*+(?:`|\\$\\{)");
    private static final Pattern REGEX = Pattern.compile("/(?:\\[(?:\\\\.|[^]\\\\])*]|\\\\.|[^/\\\\\\[])+/\\w*");
    private static final Pattern OTHER =
            Pattern.compile("'(?:\\\\.|[^'\\\\])*'|\"(?:\\\\.|[^\"\\\\])*\"|#?[\\w$]+|\\.{3}|=>|\\+\\+|--|.");

    /** After one of these a slash starts a regular expression. After anything else it divides. */
    private static final Pattern BEFORE_VALUE = Pattern.compile("[(\\[{,;:=!&|?]|=>|return|.*\\$\\{", Pattern.DOTALL);

    /** @param inBraces whether the innermost bracket around it is a brace: that of a block, a class or an object */
    record Token(String text, boolean inBraces) {}

    private ScriptTokens() {}

    static List<Token> of(String script) {
        List<Token> tokens = new ArrayList<>();
        Deque<String> brackets = new ArrayDeque<>();
        String previous = ";";
        Matcher matcher = SPACE.matcher(script);
        for (int at = 0; at < script.length(); at = matcher.end()) {
            if (matcher.usePattern(SPACE).region(at, script.length()).lookingAt()) {
                continue;
            }
            char first = script.charAt(at);
            boolean isTemplate = first == '`' || (first == '}' && "${".equals(brackets.peek()));
            boolean isRegex = first == '/' && BEFORE_VALUE.matcher(previous).matches();
            if (!matcher.usePattern(isTemplate ? TEMPLATE_PART : isRegex ? REGEX : OTHER)
                    .lookingAt()) {
                throw new IllegalArgumentException("A literal has no end, after " + previous);
            }
            previous = matcher.group();
            tokens.add(new Token(previous, "{".equals(brackets.peek())));
            if (")]}".indexOf(first) >= 0) {
                brackets.pop();
            }
            if (previous.endsWith("${")) {
                brackets.push("${");
            } else if ("([{".indexOf(first) >= 0) {
                brackets.push(previous);
            }
        }
        return tokens;
    }
}
