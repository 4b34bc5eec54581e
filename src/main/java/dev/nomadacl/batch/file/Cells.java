package dev.nomadacl.batch.file;

import dev.nomadacl.text.Words;

/** The text of single cells. */
final class Cells {
    /** Shorter than a UUID, so that a message never holds a whole secret. */
    private static final int QUOTED_LENGTH = 30;

    private Cells() {}

    static boolean isBlank(String cell) {
        return Words.trim(cell).isEmpty();
    }

    static String quote(String title) {
        String text = Words.trim(title);
        boolean fits = text.codePointCount(0, text.length()) <= QUOTED_LENGTH;
        return '"' + (fits ? text : text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "…") + '"';
    }
}
