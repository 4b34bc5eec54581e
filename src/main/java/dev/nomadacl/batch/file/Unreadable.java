package dev.nomadacl.batch.file;

import org.jspecify.annotations.Nullable;

/** Reading cannot go on. It has no cause, because parsers' messages quote the file, which may hold secrets. */
final class Unreadable extends RuntimeException {
    private final @Nullable Integer row;
    private final String sentence;

    Unreadable(String sentence) {
        this(null, sentence);
    }

    Unreadable(@Nullable Integer row, String sentence) {
        super(sentence);
        this.row = row;
        this.sentence = sentence;
    }

    @Nullable
    Integer row() {
        return row;
    }

    String sentence() {
        return sentence;
    }
}
