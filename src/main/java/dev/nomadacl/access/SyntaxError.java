package dev.nomadacl.access;

/** Ends the reading of a policy. It never leaves this package. */
final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int offset;
    final String sentence;

    SyntaxError(int offset, String sentence) {
        super(sentence, null, false, false);
        this.offset = offset;
        this.sentence = sentence;
    }
}
