package dev.nomadacl.access;

import java.util.List;

/** A value in a policy, whichever syntax it was written in, with the offset at which it starts. */
sealed interface Node {
    int offset();

    /** A string, name, number or boolean. */
    record Word(int offset, String text) implements Node {
        /** Nomad ignores the case of names, but does not take the Turkish dotted and dotless letters for an i. */
        boolean is(String name) {
            return text.equalsIgnoreCase(name) && !text.contains("\u0130") && !text.contains("\u0131");
        }
    }

    record Items(int offset, List<Node> items) implements Node {}

    record Body(int offset, List<Entry> entries) implements Node {}

    /** An attribute or a block: a name, any labels, and a value. */
    record Entry(List<Word> keys, Node value) {
        Word name() {
            return keys.get(0);
        }

        int offset() {
            return name().offset();
        }

        boolean labelled() {
            return keys.size() > 1;
        }

        /** What stands between its braces, if it has any. */
        List<Entry> braced() {
            return value instanceof Body body ? body.entries() : List.of();
        }

        /** The entry whose name is this one's first label. */
        Entry inner() {
            return new Entry(keys.subList(1, keys.size()), value);
        }
    }
}
