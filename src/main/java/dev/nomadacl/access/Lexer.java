package dev.nomadacl.access;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts rules into tokens, on demand. JSON has no comments and no heredocs. */
final class Lexer {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_.-]*+");
    private static final Pattern NUMBER =
            Pattern.compile("-?0[xX]\\p{XDigit}++|(?:-?\\d++(?:\\.\\d*+)?|\\.\\d++)(?:[eE][+-]?\\d*+)?");
    private static final Pattern HEREDOC = Pattern.compile("<<(-?)([\\p{L}\\p{Nd}_]++)\r?\n");

    private final String text;
    private final boolean json;
    private int at;
    private @Nullable Token ahead;

    Lexer(String text, boolean json) {
        this.text = text;
        this.json = json;
    }

    Token peek() {
        if (ahead == null) {
            ahead = read();
        }
        return ahead;
    }

    Token next() {
        Token token = peek();
        ahead = null;
        return token;
    }

    boolean skip(String symbol) {
        boolean found = peek().is(symbol);
        if (found) {
            next();
        }
        return found;
    }

    /** Where the first character after the last token is that is not blank; the text's length if there is none. */
    int rest() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private Token read() {
        while (rest() < text.length() && !json && (lookingAt("#") || lookingAt("//") || lookingAt("/*"))) {
            skipComment();
        }
        if (at == text.length()) {
            return new Token(Token.Kind.END, at, "");
        }
        if (lookingAt("\"")) {
            QuotedText quoted = new QuotedText(text, at, json);
            return take(Token.Kind.STRING, quoted.read(), quoted.end());
        }
        if ("{}[],=:".indexOf(text.charAt(at)) >= 0) {
            return take(Token.Kind.SYMBOL, text.substring(at, at + 1), at + 1);
        }
        return !json && lookingAt("<<") ? heredoc() : nameOrNumber();
    }

    private void skipComment() {
        boolean block = lookingAt("/*");
        int end = block ? text.indexOf("*/", at + 2) : text.indexOf('\n', at);
        if (block && end < 0) {
            throw new SyntaxError(at, "This comment is never closed.");
        }
        at = end < 0 ? text.length() : end + (block ? 2 : 1);
    }

    private Token nameOrNumber() {
        Matcher name = matcher(NAME);
        if (name.lookingAt()) {
            boolean bool = name.group().equals("true") || name.group().equals("false");
            return take(bool ? Token.Kind.BOOLEAN : Token.Kind.NAME, name.group(), name.end());
        }
        Matcher number = matcher(NUMBER);
        if (number.lookingAt()) {
            return take(Token.Kind.LITERAL, number.group(), number.end());
        }
        int found = text.codePointAt(at);
        String shown = found > ' ' && found < 127 ? Character.toString(found) : "U+%04X".formatted(found);
        boolean quote = "'`\u2018\u2019\u201c\u201d".indexOf(found) >= 0;
        throw new SyntaxError(
                at, "The character " + shown + " cannot stand here." + (quote ? " Use straight double quotes." : ""));
    }

    private Token heredoc() {
        Matcher opening = matcher(HEREDOC);
        if (!opening.lookingAt()) {
            throw new SyntaxError(at, "A heredoc starts with <<, a word and a line break.");
        }
        int line = opening.end();
        for (int end = text.indexOf('\n', line); end >= 0; line = end + 1, end = text.indexOf('\n', line)) {
            String content = text.substring(line, text.charAt(end - 1) == '\r' ? end - 1 : end);
            // After <<- the closing word counts only if it is indented.
            if (content.stripLeading().equals(opening.group(2)) && content.length() >= opening.end(2) - at - 2) {
                return take(Token.Kind.LITERAL, text.substring(opening.end(), line), end);
            }
        }
        throw new SyntaxError(at, "This heredoc is never closed.");
    }

    private Token take(Token.Kind kind, String value, int end) {
        Token token = new Token(kind, at, value);
        at = end;
        return token;
    }

    private boolean lookingAt(String prefix) {
        return text.startsWith(prefix, at);
    }

    private Matcher matcher(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }
}
