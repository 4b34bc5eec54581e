package dev.nomadacl.batch.file;

import java.util.List;
import java.util.regex.Pattern;

/** The text of single cells. */
public final class Cells {
    private static final Pattern SEPARATORS = Pattern.compile("[,;\\h\\v]+");
    /** Shorter than a UUID, so that a message never holds a whole secret. */
    private static final int QUOTED_LENGTH = 30;

    private Cells() {}

    /** The policies or roles in one cell, each once. Commas, semicolons and white space separate them. */
    public static List<String> list(String cell) {
        return SEPARATORS
                .splitAsStream(cell)
                .map(Cells::trim)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** Also drops the no-break and zero-width spaces that come along with text copied from a page. */
    static String trim(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    static boolean isBlank(String cell) {
        return trim(cell).isEmpty();
    }

    static String quote(String title) {
        String text = trim(title);
        boolean fits = text.codePointCount(0, text.length()) <= QUOTED_LENGTH;
        return '"' + (fits ? text : text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "…") + '"';
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
    }
}
