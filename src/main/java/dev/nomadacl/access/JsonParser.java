package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads JSON as Nomad does, which no JSON library would: spare commas and missing braces pass, and a missing comma
 * silently ends an object.
 */
final class JsonParser {
    private final Lexer lexer;
    private final int length;
    private final Problems problems;

    JsonParser(String text, Problems problems) {
        this.lexer = new Lexer(text, true);
        this.length = text.length();
        this.problems = problems;
    }

    List<Node.Entry> parse() {
        Node.Body root = object(lexer.next(), 1);
        if (lexer.rest() < length) {
            problems.warning(lexer.rest(), () -> "The rules have ended: Nomad ignores everything from here on.");
        }
        return JsonBlocks.of(root).entries();
    }

    private Node.Body object(Token opening, int depth) {
        List<Node.Entry> members = new ArrayList<>();
        Token after;
        do {
            member(depth).ifPresent(members::add);
            after = lexer.next();
        } while (after.is(","));
        checkEnd(opening, after);
        return new Node.Body(opening.offset(), members);
    }

    /** Any token of JSON ends an object, not just a brace. */
    private void checkEnd(Token opening, Token after) {
        if (after.is("=") || (after.kind() == Token.Kind.NAME && !isNull(after))) {
            throw after.instead("a comma or }");
        } else if (after.kind() == Token.Kind.END) {
            problems.warning(opening.offset(), () -> "This { is never closed.");
        } else if (!after.is("}")) {
            problems.warning(after.offset(), () -> "A comma is missing, so Nomad ends the object here.");
        }
    }

    private Optional<Node.Entry> member(int depth) {
        List<Node.Word> keys = new ArrayList<>();
        while (lexer.peek().kind() == Token.Kind.STRING) {
            keys.add(lexer.next().word());
        }
        if (!atEndOfObject() && (keys.isEmpty() || !lexer.skip(":"))) {
            throw lexer.peek().instead(keys.isEmpty() ? "a name in double quotes" : "a colon");
        }
        Optional<Node> value = atEndOfObject() ? Optional.empty() : value(depth);
        if (value.isEmpty() && !keys.isEmpty()) {
            Syntax.dropped(keys.get(0), problems);
        }
        return value.map(found -> new Node.Entry(keys, found));
    }

    /** Empty for a list that a brace cuts short. */
    private Optional<Node> value(int depth) {
        Token first = lexer.next();
        if (first.is("{")) {
            return Optional.of(object(first, Syntax.deeper(depth, first)));
        }
        if (first.is("[")) {
            return array(first, Syntax.deeper(depth, first));
        }
        if (isNull(first)) {
            return Optional.of(new Node.Word(first.offset(), ""));
        }
        if (!first.isValue()) {
            throw first.instead("a value");
        }
        return Optional.of(first.word());
    }

    private Optional<Node> array(Token opening, int depth) {
        List<Node> items = new ArrayList<>();
        while (!lexer.skip("]")) {
            if (lexer.peek().is("}")) {
                return Optional.empty();
            }
            item(lexer.next(), depth).ifPresent(items::add);
        }
        return Optional.of(new Node.Items(opening.offset(), items));
    }

    private Optional<Node> item(Token token, int depth) {
        if (token.is("{")) {
            return Optional.of(object(token, Syntax.deeper(depth, token)));
        }
        if (token.is(",") || token.is("[") || token.kind() == Token.Kind.BOOLEAN) {
            return Optional.empty();
        }
        if (!token.isValue()) {
            throw token.instead("a value or ]");
        }
        return Optional.of(token.word());
    }

    private static boolean isNull(Token token) {
        return token.kind() == Token.Kind.NAME && token.text().equals("null");
    }

    private boolean atEndOfObject() {
        return lexer.peek().is("}") || lexer.peek().kind() == Token.Kind.END;
    }
}
