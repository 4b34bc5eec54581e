package dev.nomadacl.access;

import java.util.List;
import java.util.regex.Pattern;

/** Turns rules into entries. Nothing is evaluated: interpolations and functions stay text, or are errors. */
final class Syntax {
    private static final Pattern OPENS_AS_JSON = Pattern.compile("\\p{IsWhite_Space}*+\\{");

    private Syntax() {}

    static List<Node.Entry> parse(String rules, Problems problems) {
        return OPENS_AS_JSON.matcher(rules).lookingAt()
                ? new JsonParser(rules, problems).parse()
                : new HclParser(rules, problems).parse();
    }

    /** The depth inside a brace or bracket. */
    static int deeper(int depth, Token opening) {
        if (depth == ParsedPolicy.MAX_DEPTH) {
            throw new SyntaxError(opening.offset(), "The console reads rules nested up to " + depth + " deep.");
        }
        return depth + 1;
    }

    static void dropped(Node.Word name, Problems problems) {
        problems.warning(name.offset(), () -> Wording.quote(name.text()) + " is unfinished, so Nomad ignores it.");
    }
}
