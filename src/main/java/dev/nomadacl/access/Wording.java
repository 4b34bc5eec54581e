package dev.nomadacl.access;

import dev.nomadacl.text.Spelling;
import dev.nomadacl.text.Version;
import dev.nomadacl.text.Words;
import java.util.Collection;

/** The pieces that messages share. */
final class Wording {
    private Wording() {}

    /** In the straight quotes of a policy. */
    static String quote(String typed) {
        return '"' + Words.excerpt(typed) + '"';
    }

    /** A sentence to append to a complaint about a word: the nearest choice, or all of them if they are few. */
    static String hint(String typed, Collection<String> choices) {
        return Spelling.nearest(typed, choices)
                .map(nearest -> " Did you mean " + quote(nearest) + "?")
                .orElseGet(() -> choices.isEmpty() || choices.size() > 10 ? "" : " Use " + either(choices) + ".");
    }

    static String needs(String word, Version since, Version server) {
        return quote(word) + " needs Nomad " + since + "; this server is " + server + ".";
    }

    private static String either(Collection<String> choices) {
        String all = String.join(", ", choices);
        int last = all.lastIndexOf(", ");
        return last < 0 ? all : all.substring(0, last) + " or " + all.substring(last + 2);
    }
}
