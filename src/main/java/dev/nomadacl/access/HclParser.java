package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads HCL 1, with the slips that Nomad forgives. */
final class HclParser {
    private static final Pattern FORBIDDEN = Pattern.compile("[\\x00\\uE123]");

    private final String text;
    private final Lexer lexer;
    private final Problems problems;

    HclParser(String text, Problems problems) {
        this.text = text;
        this.lexer = new Lexer(text, false);
        this.problems = problems;
    }

    List<Node.Entry> parse() {
        Matcher forbidden = FORBIDDEN.matcher(text);
        if (forbidden.find()) {
            throw new SyntaxError(forbidden.start(), "Nomad refuses this invisible character, even in a comment.");
        }
        List<Node.Entry> entries = new ArrayList<>();
        while (lexer.peek().kind() != Token.Kind.END) {
            entry(0).ifPresent(entries::add);
            lexer.skip(",");
        }
        return entries;
    }

    private Optional<Node.Entry> entry(int depth) {
        List<Node.Word> keys = keys();
        if (!lexer.peek().is("{") && !(keys.size() == 1 && lexer.skip("="))) {
            throw lexer.peek().instead(keys.size() == 1 ? "= or {" : "{");
        }
        boolean lastWord = depth == 0 && lexer.peek().kind() == Token.Kind.END;
        Optional<Node> value = lastWord ? Optional.empty() : value(depth);
        if (value.isEmpty() && !lastWord) {
            forgiveSpareBrace(depth);
        }
        if (value.isEmpty()) {
            Syntax.dropped(keys.get(0), problems);
        }
        return value.map(found -> new Node.Entry(keys, found));
    }

    /** In a block, Nomad drops an attribute that a brace cuts short, provided that a second brace follows. */
    private void forgiveSpareBrace(int depth) {
        Token brace = lexer.next();
        if (depth == 0 || !lexer.peek().is("}")) {
            throw brace.instead("a value, or the end of a list");
        }
    }

    private List<Node.Word> keys() {
        List<Node.Word> keys = new ArrayList<>();
        while (lexer.peek().kind() == Token.Kind.NAME || lexer.peek().kind() == Token.Kind.STRING) {
            keys.add(lexer.next().word());
        }
        if (keys.isEmpty()) {
            throw lexer.peek().instead("the name of a block or attribute");
        }
        return keys;
    }

    /** Empty if a closing brace cuts the value short. */
    private Optional<Node> value(int depth) {
        Token first = lexer.peek();
        if (lexer.skip("{")) {
            return Optional.of(body(first, Syntax.deeper(depth, first)));
        }
        if (lexer.skip("[")) {
            return items(first, Syntax.deeper(depth, first));
        }
        if (!first.isValue() && !first.is("}")) {
            throw first.instead("a value in double quotes");
        }
        return first.is("}") ? Optional.empty() : Optional.of(lexer.next().word());
    }

    private Node body(Token opening, int depth) {
        List<Node.Entry> entries = new ArrayList<>();
        while (!lexer.skip("}")) {
            if (lexer.peek().kind() == Token.Kind.END) {
                throw new SyntaxError(opening.offset(), "This { is never closed.");
            }
            entry(depth).ifPresent(entries::add);
            lexer.skip(",");
        }
        return new Node.Body(opening.offset(), entries);
    }

    private Optional<Node> items(Token opening, int depth) {
        List<Node> items = new ArrayList<>();
        while (!lexer.skip("]")) {
            if (!lexer.skip(",")) {
                Optional<Node> item = value(depth);
                if (item.isEmpty()) {
                    return item;
                }
                items.add(item.get());
                expectSeparatorAfter(item.get());
            }
        }
        return Optional.of(new Node.Items(opening.offset(), items));
    }

    private void expectSeparatorAfter(Node item) {
        Token next = lexer.peek();
        if (!(item instanceof Node.Items) && !next.is(",") && !next.is("]") && !next.is("}")) {
            throw next.instead("a comma or ]");
        }
    }
}
