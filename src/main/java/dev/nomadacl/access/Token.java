package dev.nomadacl.access;

record Token(Kind kind, int offset, String text) {
    enum Kind {
        NAME,
        STRING,
        /** A number or a heredoc. */
        LITERAL,
        BOOLEAN,
        SYMBOL,
        END
    }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    boolean isValue() {
        return kind == Kind.STRING || kind == Kind.LITERAL || kind == Kind.BOOLEAN;
    }

    Node.Word word() {
        return new Node.Word(offset, text);
    }

    SyntaxError instead(String expected) {
        String found = kind == Kind.END ? "the end of the rules" : Wording.quote(text);
        return new SyntaxError(offset, "Expected " + expected + ", but found " + found + ".");
    }
}
