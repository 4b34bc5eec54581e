package dev.nomadacl.access;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one quoted string. Nomad takes Go's escapes in both syntaxes, so JSON's {@code \/} is an error. */
final class QuotedText {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([abfnrtv\\\\\"])|([0-3][0-7]{2})|(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}))");

    private final String text;
    private final int start;
    private final boolean json;
    private final StringBuilder value = new StringBuilder();
    private int at;

    /** How deep we are in <code>${...}</code>, which is kept as written and may hold quotes and line breaks. */
    private int depth;

    QuotedText(String text, int start, boolean json) {
        this.text = text;
        this.start = start;
        this.json = json;
        this.at = start + 1;
    }

    String read() {
        while (at < text.length() && (depth > 0 || text.charAt(at) != '\n')) {
            if (depth == 0 && text.charAt(at) == '"') {
                return value.toString();
            }
            if (text.charAt(at) == '\\') {
                escape();
            } else {
                plain(text.charAt(at));
            }
        }
        throw new SyntaxError(start, "This string is never closed.");
    }

    int end() {
        return at + 1;
    }

    private void plain(char next) {
        if (next == '{' && !json && (depth > 0 || text.charAt(at - 1) == '$')) {
            depth++;
        } else if (next == '}' && depth > 0) {
            depth--;
        }
        value.append(next);
        at++;
    }

    private void escape() {
        Matcher escape = ESCAPE.matcher(text).region(at, text.length());
        if (!escape.lookingAt()) {
            throw new SyntaxError(at, "Nomad does not know this escape. Write a backslash as \\\\.");
        }
        value.append(depth > 0 ? escape.group() : Character.toString(meaning(escape)));
        at = escape.end();
    }

    private static int meaning(Matcher escape) {
        if (escape.group(1) != null) {
            return "\7\b\f\n\r\t\13\\\"".charAt("abfnrtv\\\"".indexOf(escape.group(1)));
        }
        return escape.group(2) != null
                ? Integer.parseInt(escape.group(2), 8)
                : Integer.parseInt(escape.group(3).substring(1), 16);
    }
}
