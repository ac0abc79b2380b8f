package dev.likes.service.web;

import dev.likes.service.web.ScriptTokens.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Shrinks the button's script: it drops comments, spaces and spare signs, and shortens the names of variables. It reads
 * tokens and knows no scopes, so the script must keep to three rules:
 *
 * <ul>
 *   <li>Every statement ends with a semicolon, and none is empty.
 *   <li>No variable is named like a global that the script uses, or like a member that only others call.
 *   <li>A template literal of several lines is CSS, in which no space around a sign matters.
 * </ul>
 */
final class Minifier {

    private static final Pattern NAME = Pattern.compile("#?[A-Za-z_$][\\w$]*");
    private static final Set<String> DECLARING = Set.of("const", "let", "function", "class");
    private static final String LETTERS = "etnrisoalcudhpfmgbvywkxjqzETNRISOALCUDHPFMGBVYWKXJQZ";

    private final List<Token> tokens;

    private Minifier(List<Token> tokens) {
        this.tokens = tokens;
    }

    static String minify(String script) {
        return new Minifier(ScriptTokens.of(script)).write();
    }

    private String write() {
        Map<String, String> shortNames = shortNames();
        var script = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            if (!isSpare(i)) {
                String text = shortNames.getOrDefault(text(i), squeezed(text(i)));
                if (!script.isEmpty() && wouldJoin(script.charAt(script.length() - 1), text.charAt(0))) {
                    script.append(' ');
                }
                script.append(text);
            }
        }
        return script.toString();
    }

    /** A name is changed everywhere or nowhere, so one that is also a property's stays. */
    private Map<String, String> shortNames() {
        Set<String> variables = new LinkedHashSet<>();
        Set<String> properties = new HashSet<>();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            String name = text(i);
            if (!NAME.matcher(name).matches()) {
                continue;
            }
            taken.add(name);
            if (name.startsWith("#") || isDeclared(i)) {
                variables.add(name);
            } else if (text(i - 1).equals(".") || isKey(i)) {
                properties.add(name);
            }
        }
        variables.removeAll(properties);
        var unused = IntStream.iterate(0, n -> n + 1)
                .mapToObj(n -> LETTERS.charAt(n % LETTERS.length()) + "_".repeat(n / LETTERS.length()))
                .filter(name -> !taken.contains(name))
                .iterator();
        Map<String, String> shortNames = new HashMap<>();
        variables.forEach(name -> shortNames.put(name, (name.startsWith("#") ? "#" : "") + unused.next()));
        return shortNames;
    }

    private boolean isDeclared(int i) {
        return (DECLARING.contains(text(i - 1)) && !text(i).equals("extends")) || isOnlyParameter(i);
    }

    /** As in {@code { key: 1, key, key = 1 }}. An assignment that opens a block looks the same, which costs only bytes. */
    private boolean isKey(int i) {
        return tokens.get(i).inBraces() && isOneOf(i - 1, "{", ",") && isOneOf(i + 1, ":", ",", "}", "=");
    }

    private boolean isOnlyParameter(int i) {
        return isOneOf(i - 1, "(")
                && isOneOf(i + 1, ")")
                && isOneOf(i + 2, "=>")
                && NAME.matcher(text(i)).matches();
    }

    private boolean isSpare(int i) {
        return (isOneOf(i, ";", ",") && isOneOf(i + 1, "}")) || isOnlyParameter(i + 1) || isOnlyParameter(i - 1);
    }

    private boolean isOneOf(int i, String... texts) {
        return List.of(texts).contains(text(i));
    }

    private String text(int i) {
        return i >= 0 && i < tokens.size() ? tokens.get(i).text() : "";
    }

    private static String squeezed(String token) {
        if (token.startsWith("`") && token.contains("\n")) {
            return token.replaceAll("\\s*([`{};,])\\s*|(:) ", "$1$2");
        }
        return token.equals("const") ? "let" : token;
    }

    /** As two words would, or the signs of {@code a + +b}. */
    private static boolean wouldJoin(char last, char next) {
        return (Character.isJavaIdentifierPart(last) && Character.isJavaIdentifierPart(next))
                || (last == next && "+-/".indexOf(last) >= 0);
    }
}
